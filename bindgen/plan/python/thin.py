"""The ctypes mirror and its stub: C's own names, one module for each library."""

from fractions import Fraction

from bindgen.model.declarations import (
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Function,
    Record,
    Typedef,
    Variable,
)
from bindgen.model.types import Array, Pointer, Ref, Signature
from bindgen.plan.context import Context, Library
from bindgen.plan.names import Scope, python_identifier, python_members
from bindgen.plan.ordering import in_dependency_order
from bindgen.plan.python import items
from bindgen.plan.python.ctypes_text import CtypesText
from bindgen.plan.python.items import Assignment, Def, Module, text_literal, value_literal
from bindgen.plan.python.records import RecordPlanner
from bindgen.plan.shim import indirect_calls
from bindgen.rules.candidates import parameter_names
from bindgen.rules.schema import TYPE_KINDS

_RESERVED: tuple[str, ...] = (
    "_ct",
    "_rt",
    "_b",
    "_t",
    "_library",
    "_runtime",
    "_records",
    "_loader",
    "_checking",
    "__getattr__",
    "__name__",
    "__doc__",
)
_RESERVED += (
    "__file__",
    "__path__",
    "__package__",
    "__spec__",
    "__loader__",
    "__all__",
    "__dir__",
    "__debug__",
)


class ThinPython:
    def __init__(self, context: Context, has_checked_layer: bool) -> None:
        self.context = context
        self.model = context.model
        self.modules: list[Module] = []
        self.places: dict[Ref, tuple[str, str]] = {}
        self.shims, self.skipped = indirect_calls(context, context.convention.python_can_call)
        self.fields: dict[Ref, dict[tuple[int, ...], str]] = {}
        self._inner_names: dict[Ref, str] = {}
        self._find_what_python_cannot_hold()
        for library in context.libraries:
            own = [
                found
                for found in self.model.declarations.values()
                if context.library_of(found) is library
                and found.ref not in self.skipped
                and not (isinstance(found, Enum) and found.anonymous)
            ]
            siblings = ("api", "errors") if has_checked_layer and not library.module else ()
            self._plan_module(library, own, Scope(False, (*_RESERVED, *siblings)))

    def full_name(self, ref: Ref) -> str | None:
        if ref not in self.places:
            return None
        module, name = self.places[ref]
        return ".".join(filter(None, (self.context.python_package, module, name)))

    def inner_name(self, ref: Ref) -> str:
        """The name that generated code uses, which does not warn if the declaration is deprecated."""
        return self._inner_names[ref]

    def _find_what_python_cannot_hold(self) -> None:
        for ref, found in self.model.declarations.items():
            if isinstance(found, Constant) and isinstance(found.value, Fraction):
                self.skipped[ref] = "Python's float cannot hold this long double"

    def _name(self, library: Library, own: list[Declaration], scope: Scope) -> None:
        thin_name = self.context.thin_name
        same = {
            found.type: found.ref
            for found in own
            if isinstance(found, Typedef)
            and isinstance(found.type, Ref)
            and found.type.kind != "typedef"
            and found.type not in self.places
            and not found.align
            and thin_name(found.type) == thin_name(found.ref)
        }
        ranked = sorted(own, key=lambda found: (found.kind in ("record", "enum"), "." in found.name))

        def fallback(ref: Ref, name: str) -> str:
            return f"{ref.name.partition(' ')[0]}_{name}" if " " in ref.name else f"{name}_"

        wanted = {found.ref: thin_name(found.ref) for found in ranked if found.ref not in same}
        names = scope.claim_all(wanted, python_identifier, fallback)
        for found in own:
            self.places[found.ref] = (library.module, names[same.get(found.ref, found.ref)])
            self._inner_names[found.ref] = self.places[found.ref][1]
        hidden: dict[str, str] = {}
        for found in own:
            if found.deprecated and not isinstance(found, Function | Variable):
                name = self.places[found.ref][1]
                hidden[name] = hidden.get(name) or scope.claim(f"_{name}")
        self._inner_names.update(
            {f.ref: hidden[name] for f in own if (name := self.places[f.ref][1]) in hidden}
        )
        self._hidden = hidden

    def _plan_module(self, library: Library, own: list[Declaration], scope: Scope) -> None:
        self._name(library, own, scope)
        name = library.module or "__init__"
        headers = sorted(
            {found.header for found in own if self.model.headers[found.header].entry is not None}
        )
        summary = (
            f"A ctypes mirror of {library.settings.get('header') or ', '.join(headers[:3]) or 'the headers'}"
        )
        self._module = module = Module(
            name, summary, scope, ["import ctypes as _ct", "", "from . import _runtime as _rt"]
        )
        imports = [
            "import builtins as _b",
            "import ctypes as _ct",
            "import typing as _t",
            "",
            module.imports[-1],
        ]
        self._stub = Module(name, summary, scope, imports, module.borrowed, is_stub=True)
        self._library = library
        self._text = CtypesText(self.context, self._refer)
        self._announced: set[Ref] = set()
        self._declared: set[Ref] = set()
        self._records = RecordPlanner(self.context, self._text, self.fields)
        module.items.append(Assignment(name="_library", value=self._library_value(library)))
        self._declare_types([found.ref for found in own if found.kind in TYPE_KINDS])
        module.items.append(Assignment(name="", value="_rt.finish()"))
        for found in own:
            if isinstance(found, Constant | Enumerator):
                self._constant(found)
        for found in own:
            if isinstance(found, Variable):
                self._variable(found)
            elif isinstance(found, Function):
                self._function(found)
        for public, inner in self._hidden.items():
            module.items.append(
                Assignment(name="", value=f"_library.deprecate({text_literal(public)}, {inner})")
            )
            self._stub.items.append(Assignment(name=public, value=inner))
        self.modules += [module, self._stub]

    def _library_value(self, library: Library) -> str:
        def listed(values: tuple[str, ...] | list[str]) -> str:
            return f"[{', '.join(map(text_literal, values))}]"

        settings = library.settings
        arguments = [
            "globals()",
            listed([self.context.python_to_root * ("/" in f) + f for f in library.files]),
        ]
        if "search" in settings:
            arguments.append(f"search={listed(settings['search'])}")
        if "hint" in settings:
            arguments.append(f"hint={text_literal(settings['hint'])}")
        if check := settings.get("version_check"):
            arguments.append(
                f"version=({text_literal(check['symbol'])}, {check['per_major']}, {check['major']})"
            )
        if self.shims and (shim := self.context.shim):
            arguments += [
                f"shim_dirs={listed([self.context.python_to_root + folder for folder in shim.include_dirs])}"
            ]
        return f"_rt.Library({', '.join(arguments)})"

    def _refer(self, ref: Ref) -> str:
        module, name = self.places[ref][0], self._inner_names[ref]
        if module != self._library.module:
            self._module.borrowed.setdefault(module, set()).add(name)
        elif ref not in self._declared and (record := self.model.record(ref)) and record.ref != ref:
            return self._refer(record.ref)  # Announced, but its typedef has to wait.
        return name

    def _declare_types(self, types: list[Ref]) -> None:
        for ref, whole in in_dependency_order(self.model, types):
            found, name = self.model.declarations[ref], self._inner_names[ref]
            if isinstance(found, Record):
                announced = ref in self._announced
                self._announced.add(ref)
                self._module.items += self._records.definition(found, name, announced, whole)
                if whole:
                    self._stub.items += self._records.stub(found, name, self._stub.scope)
            elif isinstance(found, Enum):
                self._alias(found, self._text.of(found.base), self._text.of(found.base))
            elif isinstance(found, Typedef):
                self._typedef(found, name)
            if whole:
                self._declared.add(ref)

    def _typedef(self, typedef: Typedef, name: str) -> None:
        if isinstance(typedef.type, Ref) and self.places[typedef.type] == self.places[typedef.ref]:
            return
        value = self._text.of(typedef.type)
        if typedef.align:
            value = f"_rt.realigned({value}, {typedef.align})"
        self._alias(typedef, value, self._text.class_annotation(typedef.type))

    def _alias(self, found: Declaration, value: str, annotation: str) -> None:
        name = self._inner_names[found.ref]
        self._module.items.append(Assignment(name=name, value=value, doc=found.doc))
        self._stub.items.append(Assignment(name=name, annotation="_t.TypeAlias", value=annotation))

    def _constant(self, found: Constant | Enumerator) -> None:
        assert not isinstance(found.value, Fraction)
        value, annotation = (
            value_literal(found.value),
            type(found.value).__name__.replace("bytes", "_b.bytes"),
        )
        if isinstance(found, Constant) and found.type and isinstance(self.model.resolve(found.type), Pointer):
            value, annotation = (
                f"_ct.cast({value}, {self._text.of(found.type)})",
                self._text.class_annotation(found.type),
            )
        name = self._inner_names[found.ref]
        self._module.items.append(Assignment(name=name, value=value, doc=found.doc))
        self._stub.items.append(Assignment(name=name, annotation=f"_t.Final[{annotation}]"))

    def _variable(self, variable: Variable) -> None:
        name, ctype, extra = self._inner_names[variable.ref], self.model.resolve(variable.type), ""
        if isinstance(ctype, Array) and ctype.length is None:
            ctype, extra = Pointer(ctype.element), ", open_array=True"
        else:
            ctype = variable.type
        extra += ", deprecated=True" * variable.deprecated
        arguments = f"{text_literal(name)}, {text_literal(variable.symbol)}, {self._text.of(ctype)}{extra}"
        self._module.items.append(
            Assignment(name="", value=f"_library.variable({arguments})", doc=variable.doc)
        )
        self._stub.items.append(Assignment(name=name, annotation=self._text.class_annotation(ctype)))

    def _function(self, function: Function) -> None:
        name, signature, text = self._inner_names[function.ref], function.signature, self._text
        types = f"lambda: ({text.of(signature.result)}, [{', '.join(map(text.parameter, signature.params))}])"
        options = (
            [f"symbol={text_literal(function.symbol)}"]
            if function.symbol not in (None, name) and function.symbol
            else []
        )
        if function.builds is not None:
            options = [f"builds={list(function.builds)}"]
        elif call := self.shims.get(function.ref):
            by_address = [index for index, flag in enumerate(call.by_address) if flag] + [
                -1
            ] * call.result_by_address
            options += [f"shim=({text_literal(call.symbol)}, {by_address}, {function.symbol is not None})"]
        options += ["variadic=True"] * signature.variadic + ["deprecated=True"] * function.deprecated
        value = f"_library.function({', '.join([text_literal(name), types, *options])})"
        self._module.items.append(Assignment(name=name, value=value, doc=function.doc))
        self._stub.items.append(
            Def(name=name, signature=self._stub_signature(function, signature), doc=function.doc)
        )

    def _stub_signature(self, function: Function, signature: Signature) -> items.Signature:
        names = python_members(parameter_names(function), ["extra"] * signature.variadic)
        params = [
            f"{n}: {self._text.accepted_annotation(t)}" for n, t in zip(names, signature.params, strict=True)
        ]
        params += ["/"] * bool(params) + ["*extra: _b.object"] * signature.variadic
        return items.Signature(params, self._text.value_annotation(signature.result))
