"""The names and wrappers of the idiomatic layer, before either language gives them its own form."""

import re
from functools import cached_property

from bindgen.model.declarations import Declaration, Enum, Function, Record, Typedef
from bindgen.model.types import CType, Ref
from bindgen.plan.context import Context, bare_name
from bindgen.plan.idiomatic.roles import Wrapper, retyped, wrap
from bindgen.plan.idiomatic.statuses import Status
from bindgen.plan.names import ADA_RESERVED, ADA_ROOTS, split_before_capitals, words
from bindgen.rules.load import BUILTIN_PREFIX
from bindgen.rules.patterns import matching
from bindgen.support.errors import InputError
from bindgen.support.toml_files import nearest


class Idiomatic:
    def __init__(self, context: Context, statuses: list[Status]) -> None:
        self.context = context
        self.model = context.model
        self.statuses = [s for s in statuses if any(f.name in s.checked for f in context.functions)]
        self.wrappers: dict[Ref, Wrapper] = {}
        self.left_out: dict[Ref, str] = {}
        self._spellings: dict[str, str] = context.rules.snapshot.get("words", {})
        self._names: dict[Ref, str] = {}
        self._members: dict[tuple[str, str | None, str | None], str] = {}
        renamed = {
            f.alias_of: f.name for f in context.functions if f.alias_of and f.alias_of.startswith(f.name)
        }
        for function in context.functions:
            reason = self._obstacle(function)
            if function.name in renamed:
                self.left_out[function.ref] = f"it is wrapped as {renamed[function.name]}"
            elif reason:
                self.left_out[function.ref] = reason
            else:
                self._wrap(function)

    def _wrap(self, function: Function) -> None:
        status = next((s for s in self.statuses if function.name in s.checked), None)
        try:
            self.wrappers[function.ref] = wrap(self.context, function, status)
        except InputError as error:
            if not str(error).startswith(BUILTIN_PREFIX):
                raise
            # A release that the built-in rules have not met may change a function under them.
            self.left_out[function.ref] = "the built-in roles do not fit its parameters"
            self.context.decisions.warnings.append(f"{function.name} is in the thin layer only: {error}")

    def _obstacle(self, function: Function) -> str | None:
        if reason := self.context.decisions.get(function.ref, "thin_only"):
            return reason if isinstance(reason, str) else "a rule keeps it in the thin layer"
        if function.builds is not None:
            return None
        convention, signature = self.context.convention, function.signature
        if signature.variadic:
            return "it is variadic"
        direct = convention.ada_can_call(signature) and convention.python_can_call(signature)
        return (
            None
            if function.symbol and direct and not convention.obstacle(function)
            else "it needs the C shim"
        )

    @cached_property
    def namesakes(self) -> dict[Ref, Ref]:
        """Types with a minor name, such as `x_st` or `x_v2`, and the typedef whose name they take."""
        suffix = self.context.rules.snapshot.get("minor_suffix")
        if not suffix:
            return {}
        minor = re.compile(f"(?:{suffix})$").search
        typedefs = [found for found in self.model.declarations.values() if isinstance(found, Typedef)]
        taken: dict[Ref, Ref] = {}
        for typedef in [t for t in typedefs if not minor(t.name)] + [
            t for t in typedefs[::-1] if minor(t.name)
        ]:
            step: Declaration = typedef
            while isinstance(step, Typedef) and isinstance(step.type, Ref) and not step.align:
                step = self.model.declarations[step.type]
                if not minor(step.name) or step.header != typedef.header or step.ref in taken:
                    break
                taken[step.ref] = taken.get(typedef.ref, typedef.ref)
        return taken

    def name(self, ref: Ref) -> str:
        """Capitalised words between underscores."""
        if ref not in self._names:
            self._names[ref] = self._name(self.namesakes.get(ref, ref))
        return self._names[ref]

    def _name(self, ref: Ref) -> str:
        get = self.context.decisions.get
        if given := get(ref, "rename"):
            return self.spell(given)
        if "." in ref.name:
            owner, _, member = ref.name.rpartition(".")
            parent = next(
                (r for kind in ("record", "typedef") if (r := Ref(kind, owner)) in self.model.declarations),
                None,
            )
            stem = self.name(parent).removesuffix("_T") if parent else self.spell(owner)
            return f"{stem}_{self.spell(member.replace('#', 'anon'))}_T"
        whole = bare_name(ref)
        prefix = next((prefix for prefix in get(ref, "prefix", ()) if whole.startswith(prefix)), "")
        name, suffix = self.spell(whole.removeprefix(prefix), whole.isupper()), get(ref, "suffix", "")
        name = name if name.endswith(suffix) else name + suffix
        return name if _is_usable(name) else self.spell(whole)

    def spell(self, name: str, shouted: bool = False) -> str:
        found = words(f"{name}_" if shouted else name)
        return "_".join(self._spellings.get(word, word) for word in found) or "Unnamed"

    def alias(self, ref: Ref) -> str | None:
        get = self.context.decisions.get
        if not (alias := get(ref, "alias")):
            return None
        capitals = get(ref, "alias_style") == "capitals"
        return split_before_capitals(alias, ref.kind == "function") if capitals else self.spell(alias)

    def member(self, owner: Ref, name: str, styled: bool = True) -> str:
        """The name of a parameter or a field."""
        decisions = self.context.decisions
        if given := decisions.of_member(owner, name, "rename"):
            return self.spell(given)
        prefix = decisions.own[owner].get("member_prefix")
        style = decisions.get(owner, "member_style") if styled else None
        key = (name, prefix.value if prefix else None, style)
        if key not in self._members:
            short = name
            if prefix:
                with matching(prefix.origin):
                    short = re.sub(f"^(?:{prefix.value})(?=[A-Z])", "", name)
            chosen = short if _is_usable(short) else name
            spelled = split_before_capitals(chosen, False) if style == "capitals" else self.spell(chosen)
            self._members[key] = spelled if _is_usable(spelled) else f"C_{spelled}".rstrip("_")
        return self._members[key]

    def field_type(self, record: Record, name: str, ctype: CType) -> CType:
        settings = self.context.decisions.members[record.ref, name]
        return retyped(self.model, ctype, settings, f"field {name} of {record.name}")

    def is_open(self, enum: Enum) -> bool:
        """Whether values other than the named ones are normal: flag sets and error codes."""
        is_status = any(self.model.resolve(status.type) == enum.ref for status in self.statuses)
        return (
            is_status
            or self.context.decisions.get(enum.ref, "flags")
            or enum.ref not in self.context.enumerators
        )

    def boolean_form(self, wrapper: Wrapper) -> tuple[str, int] | None:
        """The name of the form that answers False for one code in place of raising, and that code."""
        setting = self.context.decisions.own[wrapper.function.ref].get("boolean_form")
        if not setting:
            return None
        form, status = setting.value, wrapper.status
        if not status or any(argument.direction != "in" for argument in wrapper.arguments):
            raise InputError(
                f"{setting.origin}: {wrapper.function.name} can have no Boolean form. "
                "That needs a function with a checked error code and no outputs."
            )
        if form["false"] not in status.codes:
            hint = nearest(form["false"], list(status.codes))
            raise InputError(f"{setting.origin}: '{form['false']}' is no error code.{hint}")
        return self.spell(form["name"]), status.codes[form["false"]]


def _is_usable(name: str) -> bool:
    return name[:1].isalpha() and name.lower() not in ADA_RESERVED and name.lower() not in ADA_ROOTS
