"""The names of Python's thin layer: C's own, as far as Python allows."""

from typing import NamedTuple

from bindgen.model.declarations import Declaration, Function, Typedef, Variable
from bindgen.model.types import Ref
from bindgen.plan.context import Context
from bindgen.plan.latecomers import is_latecomer
from bindgen.plan.names import Scope, python_identifier
from bindgen.plan.python.constants import is_made_at_each_use
from bindgen.plan.special_types import is_named_by_place

# No declaration may have these names.
RESERVED_NAMES = (
    # What a generated module imports and defines for itself.
    "_ct",
    "_rt",
    "_b",
    "_t",
    "_library",
    # The support modules, which become attributes of the package when they are imported.
    "_runtime",
    "_records",
    "_handles",
    "_wide_numbers",
    "_record_memory",
    "_arguments",
    "_finding",
    "_loader",
    "_checking",
    "_constants",
    "_binary",
    "_char_fields",
    "_lookalikes",
    "_element_pointers",
    "_pointer_fields",
    "_function_pointers",
    "_libffi",
    "_memory",
    "_elements",
    "_sizes",
    "_dlpack",
    "_streams",
    "_blocks",
    "_callbacks",
    "_sequences",
    "_usual_arrays",
    "_keeping",
    "_kept_values",
    "_kept_work",
    "_stream_marks",
    "_shim_builder",
    # Python's own.
    "__getattr__",
    "__name__",
    "__doc__",
    "__file__",
    "__path__",
    "__package__",
    "__spec__",
    "__loader__",
    "__all__",
    "__dir__",
    "__debug__",
)


class Place(NamedTuple):
    module: str  # Empty for the package itself.
    name: str


class ThinNames:
    """A deprecated type or constant has two names.

    The module defines it under an inner name, `_old`, which generated code uses. The public `old` is left
    undefined, so that a user's look-up reaches the module's `__getattr__`, and that warns.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self.places: dict[Ref, Place] = {}
        self.inner_names: dict[Ref, str] = {}

    def name_module(self, module: str, declarations: list[Declaration], scope: Scope) -> dict[str, str]:
        """Returns the inner name for each public one that is deprecated."""
        names = self._public_names(declarations, scope)

        deprecated = {}
        for declaration in declarations:
            if declaration.deprecated and not _warns_by_itself(declaration):
                name = names[declaration.ref]
                if name not in deprecated:
                    deprecated[name] = scope.claim(f"_{name}")

        for declaration in declarations:
            name = names[declaration.ref]
            self.places[declaration.ref] = Place(module, name)
            self.inner_names[declaration.ref] = deprecated.get(name, name)
        return deprecated

    def _public_names(self, declarations: list[Declaration], scope: Scope) -> dict[Ref, str]:
        typedefs_of_tags = {}
        for declaration in declarations:
            if isinstance(declaration, Typedef) and (tag := self._tag_of_same_name(declaration)):
                typedefs_of_tags[tag] = declaration.ref

        wanted = {}
        wanted_late = {}
        for declaration in sorted(declarations, key=_precedence):
            name = self._context.thin_name(declaration.ref)
            if is_latecomer(declaration) or is_made_at_each_use(declaration):
                wanted_late[declaration.ref] = name
            elif declaration.ref not in typedefs_of_tags:
                wanted[declaration.ref] = name
        names = scope.claim_all(wanted, python_identifier, fallback=_second_choice)
        names |= scope.claim_all(wanted_late, python_identifier, fallback=_second_choice)
        for tag, typedef in typedefs_of_tags.items():
            names[tag] = names[typedef]
        return names

    def _tag_of_same_name(self, typedef: Typedef) -> Ref | None:
        """The record or enum of a `typedef struct x x`, which is one class, unless another module has it."""
        tag = typedef.type
        if typedef.align or not isinstance(tag, Ref) or tag.kind == "typedef" or tag in self.places:
            return None
        has_same_name = self._context.thin_name(tag) == self._context.thin_name(typedef.ref)
        return tag if has_same_name else None


def _warns_by_itself(declaration: Declaration) -> bool:
    return isinstance(declaration, Function | Variable) or is_made_at_each_use(declaration)


def _precedence(declaration: Declaration) -> tuple[bool, bool]:
    """C keeps tags apart from other names, and here they give way. So does a name that was made up."""
    is_tag = declaration.kind in ("record", "enum")
    return is_tag, is_named_by_place(declaration.ref)


def _second_choice(ref: Ref, name: str) -> str:
    """`struct stat` is `struct_stat` beside the function `stat`. Anything else gets an underscore."""
    keyword, _, tag = ref.name.partition(" ")
    return f"{keyword}_{name}" if tag else f"{name}_"
