"""C functions that stand between a language and what it cannot call itself.

That is a function with no symbol, since the header defines it, or one whose values the language would not
pass as C does. The shim is compiled against the header, and takes such values by their addresses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from bindgen.model.declarations import Function, Model
from bindgen.model.types import VA_LIST, Blob, Complex, CType, Pointer, Ref, Signature, Vector, spell
from bindgen.plan.context import Context
from bindgen.plan.special_types import is_int128, is_named_by_place, is_va_list


@dataclass(frozen=True)
class ShimCall:
    """One function of the shim.

    It takes the C function's address if that has a symbol, then the place for a result that goes by address,
    then the arguments.
    """

    symbol: str
    function: Function
    by_address: tuple[bool, ...]  # For each parameter.
    result_by_address: bool
    returns: bool

    @property
    def c_result(self) -> str:
        return _type_specifier(self.function.signature.result)

    @property
    def c_params(self) -> list[str]:
        params = self.function.signature.params
        return [VA_LIST if is_va_list(param) else _type_specifier(param) for param in params]


def _type_specifier(ctype: CType) -> str:
    """A spelling that can stand before a name, even for a pointer to a function or to an array."""
    return f"__typeof__({spell(ctype)})"


class IndirectCalls(NamedTuple):
    shims: dict[Ref, ShimCall]
    skipped: dict[Ref, str]  # The functions that no shim can help, each with the reason.


def indirect_calls(context: Context, can_call: Callable[[Signature], bool]) -> IndirectCalls:
    """What becomes of the functions that a language cannot call itself."""
    shims = {}
    skipped = {}
    for function in context.functions:
        if obstacle := context.convention.obstacle(function):
            skipped[function.ref] = obstacle
        elif function.builds is not None:
            continue  # It only fills a record, which the binding does without a call.
        elif function.symbol and can_call(function.signature):
            continue
        elif obstacle := _obstacle_to_shim(context, function):
            skipped[function.ref] = f"{_need_for_shim(function)}, and {obstacle}"
        else:
            shims[function.ref] = _shim_call(context, function)
    return IndirectCalls(shims, skipped)


def _need_for_shim(function: Function) -> str:
    if function.symbol is None:
        return "it is defined in the header"
    return "its values cannot be passed directly"


def _obstacle_to_shim(context: Context, function: Function) -> str | None:
    if context.shim is None:
        return "these bindings have no C shim"
    if function.signature.variadic:
        return "a C shim cannot pass on variadic arguments"
    if not is_spellable(function.signature):
        return "a C shim cannot name its anonymous types"
    return None


def _shim_call(context: Context, function: Function) -> ShimCall:
    model = context.model
    signature = function.signature
    return ShimCall(
        symbol=f"{context.name}_shim_{function.name}",
        function=function,
        by_address=tuple(_goes_by_address(model, param) for param in signature.params),
        result_by_address=_goes_by_address(model, signature.result),
        returns=not model.is_void(signature.result),
    )


def _goes_by_address(model: Model, ctype: CType) -> bool:
    resolved = model.resolve(ctype)
    if is_va_list(resolved):
        return False  # As a parameter, it is an address already.
    if isinstance(resolved, Blob | Complex | Vector):
        return True
    return is_int128(resolved) or model.record(resolved) is not None


def is_spellable(ctype: CType) -> bool:
    """Whether C code outside the header can write the type."""
    if isinstance(ctype, Ref):
        return not is_named_by_place(ctype)
    if isinstance(ctype, Pointer):
        return is_spellable(ctype.target)
    if isinstance(ctype, Signature):
        return all(map(is_spellable, (ctype.result, *ctype.params)))
    return True
