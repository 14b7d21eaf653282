"""Refuses a `default` that its parameter cannot have."""

from collections.abc import Callable

from bindgen.model.types import Pointer, Ref, spell
from bindgen.plan.context import Context
from bindgen.plan.idiomatic.c_types import range_of
from bindgen.plan.idiomatic.wrappers import Argument, Wrapper
from bindgen.rules.origins import RuleError

_MOST_ENUMERATORS_SHOWN = 5


def check_defaults(context: Context, wrapper: Wrapper, is_open: Callable[[Ref], bool]) -> None:
    """`is_open` tells whether an enum may have values other than the named ones."""
    function = wrapper.function
    for argument in wrapper.arguments:
        if argument.default is None:
            continue
        if cure := _cure_for(context, argument, argument.default, is_open):
            raise RuleError(
                context.decisions.members[function.ref, argument.name]["default"].origin,
                f"parameter {argument.name} of {function.name} is {spell(argument.item)}, which cannot have "
                f"the default {argument.default}. {cure}",
            )


def _cure_for(context: Context, argument: Argument, value: int, is_open: Callable[[Ref], bool]) -> str | None:
    """None if the value will do."""
    model = context.model
    resolved = model.resolve(argument.item)
    if isinstance(resolved, Pointer):
        return None if value == 0 else "Write 0, for a null pointer."
    scalar = model.scalar(resolved)
    if not scalar or not context.convention.ada_has(scalar):
        return "Remove it: only a number, an enum or a pointer can have one."

    if isinstance(resolved, Ref) and not is_open(resolved):
        members = context.enumerators[resolved]
        if any(member.value == value for member in members):
            return None
        shown = ", ".join(f"{member.value} ({member.name})" for member in members[:_MOST_ENUMERATORS_SHOWN])
        return f"Write the value of an enumerator, such as {shown}, or make the enum `flags`."

    allowed = range_of(scalar)
    return None if value in allowed else f"Write a number from {allowed[0]} to {allowed[-1]}."
