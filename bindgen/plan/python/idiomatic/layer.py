"""The checked layer's modules: exceptions, enums, and the mirror's types under idiomatic names."""

from bindgen.model.declarations import Constant, Declaration, Enum, Enumerator, Record, Typedef
from bindgen.model.types import CType, Pointer, Ref
from bindgen.plan.context import Library
from bindgen.plan.idiomatic.shared import Idiomatic
from bindgen.plan.idiomatic.statuses import Status
from bindgen.plan.names import Scope, python_identifier, python_members
from bindgen.plan.python.ctypes_text import CtypesText
from bindgen.plan.python.items import Assignment, Class, Def, Module, Signature
from bindgen.plan.python.thin import ThinPython

_SUPPORT = ("_ct", "_rt", "_in", "_b", "_t", "_enum", "errors", "annotations", "int", "float")


class IdiomaticPython:
    def __init__(self, idiomatic: Idiomatic, mirror: ThinPython) -> None:
        self.idiomatic, self.mirror = idiomatic, mirror
        self.context, self.model = idiomatic.context, idiomatic.model
        self.modules: dict[str, Module] = {}
        self.places: dict[Ref, tuple[str, str]] = {}
        self._failures: dict[int, str] = {}
        for library in self.context.libraries:
            self._plan_module(library)
        self.errors = self._plan_errors()

    def module_of(self, declaration: Declaration) -> Module:
        return self.modules[self.context.library_of(declaration).module]

    def full_name(self, ref: Ref) -> str | None:
        return ".".join((self.context.python_package, *self.places[ref])) if ref in self.places else None

    def thin(self, ref: Ref, user: Module) -> str:
        """The mirror's name for a declaration, as `user` reaches it."""
        module = self.mirror.places[ref][0]
        alias = f"_{module or 'c'}"
        package = self.context.python_package
        whole = f"from .. import {package}" if self.context.is_subpackage else f"import {package}"
        line = f"{f'from . import {module}' if module else whole} as {alias}"
        if line not in user.imports:
            user.imports.append(line)
        return f"{alias}.{self.mirror.inner_name(ref)}"

    def text(self, user: Module) -> CtypesText:
        return CtypesText(self.context, lambda ref: self.thin(ref, user))

    def own_name(self, ref: Ref, user: Module) -> str:
        module, name = self.places[ref]
        if module == user.name:
            return name
        if (line := f"from . import {module} as _{module}") not in user.imports:
            user.imports.append(line)
        return f"_{module}.{name}"

    def enum_of(self, ctype: CType) -> Ref | None:
        resolved = self.model.resolve(ctype)
        return (
            resolved
            if isinstance(resolved, Ref) and resolved.kind == "enum" and resolved in self.places
            else None
        )

    def _plan_module(self, library: Library) -> None:
        name = f"{library.module}_api" if library.module else "api"
        imports = [
            "from __future__ import annotations",
            "",
            "import builtins as _b",
            "import ctypes as _ct",
            "import typing as _t",
            "",
        ]
        imports += ["from . import _checking as _in", "from . import _runtime as _rt"]
        imports += ["from . import errors as errors"] * bool(self.idiomatic.statuses)
        module = Module(
            name,
            "Checked functions that raise on errors and return their results",
            Scope(False, _SUPPORT),
            imports,
        )
        self.modules[library.module] = module
        own = [
            found for found in self.model.declarations.values() if self.context.library_of(found) is library
        ]
        for found in own:
            if found.ref in self.idiomatic.wrappers:
                wanted = python_identifier(self.idiomatic.name(found.ref).lower())
                self.places[found.ref] = (name, module.scope.claim(wanted))
        for found in own:
            if isinstance(found, Enum) and not found.anonymous:
                self._enum(found, module)
        for found in own:
            if found.ref in self.mirror.places and not found.deprecated and "." not in found.name:
                self._alias(found, module)

    def _class_name(self, ref: Ref) -> str:
        return python_identifier(self.idiomatic.name(ref).removesuffix("_T").replace("_", ""))

    def _enum(self, enum: Enum, module: Module) -> None:
        name = module.scope.claim(self._class_name(enum.ref))
        self.places[enum.ref] = (module.name, name)
        members = self.context.enumerators.get(enum.ref, [])
        stem = self.idiomatic.name(enum.ref).upper().split("_")
        names = python_members(
            [_member_name(self.idiomatic.name(member.ref).upper(), stem) for member in members]
        )
        base = "_in.Flags" if self.context.decisions.get(enum.ref, "flags") else "_in.Enum"
        declared = Class(name=name, base=base, doc=enum.doc)
        for member, short in zip(members, names, strict=True):
            declared.body.append(Assignment(name=short, value=str(member.value), doc=member.doc))
            self.places[member.ref] = (module.name, f"{name}.{short}")
        module.items.append(declared)

    def _alias(self, found: Declaration, module: Module) -> None:
        if found.ref in self.places:
            return
        if isinstance(found, Constant | Enumerator):
            name, annotation = python_identifier(self.idiomatic.name(found.ref).upper()), "_t.Final"
        elif isinstance(found, Record | Typedef) and (
            isinstance(self.model.resolve(found.ref), Pointer)
            or ((record := self.model.record(found.ref)) and record.complete)
        ):
            name, annotation = self._class_name(found.ref), "_t.TypeAlias"
        else:
            return
        if name not in module.scope:
            self.places[found.ref] = (module.name, module.scope.claim(name))
            module.items.append(
                Assignment(name=name, annotation=annotation, value=self.thin(found.ref, module))
            )

    def check_name(self, status: Status) -> str:
        return f"errors.{self._failures[self.idiomatic.statuses.index(status)]}"

    def _plan_errors(self) -> Module | None:
        if not self.idiomatic.statuses:
            return None
        imports = [
            "import ctypes as _ct",
            "",
            "from . import _checking as _in",
            "from ._checking import Error as Error",
        ]
        module = Module(
            "errors", "One exception for each error code", Scope(False, (*_SUPPORT, "Error")), imports
        )
        for index, status in enumerate(self.idiomatic.statuses):
            library = self.context.library_of(status.first_user).module
            base = module.scope.claim(f"{(library or 'library').capitalize()}Error")
            module.items.append(
                Class(name=base, base="Error", doc="Raised itself for a code that the headers do not name.")
            )
            for code, value in status.failures:
                name = module.scope.claim(python_identifier(code))
                module.items.append(
                    Class(name=name, base=base, body=[Assignment(name="code", value=str(value))])
                )
            self._failures[index] = module.scope.claim(f"check_{library}" if library else "check")
            module.items.append(self._check(status, self._failures[index], base, module))
        return module

    def _check(self, status: Status, name: str, base: str, module: Module) -> Def:
        lines, text = [], "None"
        if status.message:
            text = f"{self.thin(status.message.ref, module)}(status)"
            if status.message_by_pointer:
                lines = ["    text = _ct.c_char_p()", f"    {text[:-1]}, _ct.byref(text))"]
                text = "text.value"
        success = status.success
        failed = f"status != {success[0]}" if len(success) == 1 else f"status not in {success}"
        lines = [f"if {failed}:", *lines, f"    raise {base}.for_code(status, function, {text})"]
        doc = "Raises the exception for a status, unless it means success."
        return Def(
            name=name, signature=Signature(["status: int", "function: str"], "None"), lines=lines, doc=doc
        )


def _member_name(name: str, stem: list[str]) -> str:
    """Without the leading words that only repeat the enum's name."""
    words = name.split("_")
    shared = next(
        (i for i, (a, b) in enumerate(zip(words, stem, strict=False)) if a != b), min(len(words), len(stem))
    )
    while shared and (shared == len(words) or not words[shared][0].isalpha()):
        shared -= 1
    return "_".join(words[shared:])
