"""The names of the idiomatic layer, as capitalised words between underscores. Each language adapts them."""

import re
from functools import cached_property

from bindgen.model.declarations import Declaration, Typedef
from bindgen.model.types import Ref
from bindgen.plan.context import Context, bare_name
from bindgen.plan.names import ADA_RESERVED, ADA_ROOTS, split_before_capitals, words
from bindgen.plan.special_types import is_named_by_place
from bindgen.rules.decide import Setting
from bindgen.rules.patterns import matching


class IdiomaticNames:
    def __init__(self, context: Context) -> None:
        self._model = context.model
        self._decisions = context.decisions
        self._respelled_words: dict[str, str] = context.rules.snapshot.get("words", {})
        self._minor_suffix: str | None = context.rules.snapshot.get("minor_suffix")
        self._declarations: dict[Ref, str] = {}
        self._members: dict[tuple[str, str | None, str | None], str] = {}  # By name, prefix and style.

    def spell(self, name: str) -> str:
        spelled = [self._respelled_words.get(word, word) for word in words(name)]
        return "_".join(spelled) or "Unnamed"

    def of(self, ref: Ref) -> str:
        if ref not in self._declarations:
            self._declarations[ref] = self._own_name(self.namesake(ref))
        return self._declarations[ref]

    def alias(self, ref: Ref) -> str | None:
        alias = self._decisions.get(ref, "alias")
        if not alias:
            return None
        if self._decisions.get(ref, "alias_style") == "capitals":
            return split_before_capitals(alias, ref.kind == "function")
        return self.spell(alias)

    def member(self, owner: Ref, name: str, styled: bool = True) -> str:
        """Of a parameter or a field. Unless `styled`, the key `member_style` does not count."""
        if given := self._decisions.of_member(owner, name, "rename"):
            return self.spell(given)
        prefix = self._decisions.own[owner].get("member_prefix")
        style = self._decisions.get(owner, "member_style") if styled else None
        key = (name, prefix.value if prefix else None, style)
        if key not in self._members:
            self._members[key] = self._member_name(name, prefix, style)
        return self._members[key]

    def _member_name(self, name: str, prefix: Setting | None, style: str | None) -> str:
        if prefix:
            with matching(prefix.origin):
                shortened = re.sub(f"^(?:{prefix.value})(?=[A-Z])", "", name)
            if _is_usable(shortened):
                name = shortened
        spelled = split_before_capitals(name, False) if style == "capitals" else self.spell(name)
        if _is_usable(spelled):
            return spelled
        return f"C_{spelled}".rstrip("_")

    def namesake(self, ref: Ref) -> Ref:
        """For a type with a minor name, such as `x_st` or `x_v2`: the typedef whose name it takes."""
        return self._namesakes.get(ref, ref)

    @cached_property
    def _namesakes(self) -> dict[Ref, Ref]:
        if not self._minor_suffix:
            return {}
        has_minor_name = re.compile(f"(?:{self._minor_suffix})$").search
        typedefs = [found for found in self._model.declarations.values() if isinstance(found, Typedef)]
        major = [typedef for typedef in typedefs if not has_minor_name(typedef.name)]
        latest_minor_first = [typedef for typedef in reversed(typedefs) if has_minor_name(typedef.name)]
        namesakes: dict[Ref, Ref] = {}
        for typedef in major + latest_minor_first:
            # Down the chain of typedefs, for as long as the names are minor.
            step: Declaration = typedef
            while isinstance(step, Typedef) and isinstance(step.type, Ref) and not step.align:
                step = self._model.declarations[step.type]
                if not has_minor_name(step.name) or step.header != typedef.header or step.ref in namesakes:
                    break
                namesakes[step.ref] = namesakes.get(typedef.ref, typedef.ref)
        return namesakes

    def _own_name(self, ref: Ref) -> str:
        if given := self._decisions.get(ref, "rename"):
            return self.spell(given)
        if is_named_by_place(ref):
            return self._name_after_place(ref)

        whole = bare_name(ref)
        stem = whole
        for prefix in self._decisions.get(ref, "prefix", ()):
            if whole.startswith(prefix):
                stem = whole.removeprefix(prefix)
                break
        if whole.isupper():
            stem += "_"  # Else what is left of it could pass for an acronym, and keep its capitals.
        name = self.spell(stem)
        suffix = self._decisions.get(ref, "suffix", "")
        if not name.endswith(suffix):
            name += suffix
        return name if _is_usable(name) else self.spell(whole)

    def _name_after_place(self, ref: Ref) -> str:
        """The type of field `inner` in `Outer_T` is `Outer_Inner_T`."""
        owner, _, member = ref.name.rpartition(".")
        member_name = self.spell(member.replace("#", "anon"))
        for parent in (Ref("record", owner), Ref("typedef", owner)):
            if parent in self._model.declarations:
                return f"{self.of(parent).removesuffix('_T')}_{member_name}_T"
        return f"{self.spell(owner)}_{member_name}_T"


def _is_usable(name: str) -> bool:
    return name[:1].isalpha() and name.lower() not in ADA_RESERVED and name.lower() not in ADA_ROOTS
