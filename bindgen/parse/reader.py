"""Reads the entry headers into a model."""

import os
from dataclasses import replace
from pathlib import Path

from bindgen.model.declarations import Function, Model, Unbound, Variable
from bindgen.model.types import Ref, Signature
from bindgen.parse import libclang as clang
from bindgen.parse.callbacks import with_names_in_callbacks, with_param_names
from bindgen.parse.constants import ConstantReader
from bindgen.parse.constructors import filled_fields
from bindgen.parse.diagnostics import refuse
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.limits import check_input_size, guarded
from bindgen.parse.nesting import check_depth
from bindgen.parse.type_reader import Site, TypeReader, qualifiers_of
from bindgen.support.errors import InputError
from bindgen.support.hashes import sha256

_DIGITS_OF_HASH = 12


def parse(sources: Sources) -> tuple[Model, dict[str, Path]]:
    """The model, and the path of each file that was read."""
    for entry in sources.entries:
        if '"' in str(entry) or "\n" in str(entry):
            raise InputError(f"C cannot include {entry}: its path has a quote or a line end. Rename it.")
    check_input_size(sum(entry.stat().st_size for entry in sources.entries))
    if sources.portable:  # A toolkit's headers need no guard, which would cost a copy of the model.
        return _parse(sources)
    return guarded(lambda: _parse(sources), ", ".join(entry.name for entry in sources.entries))


def _parse(sources: Sources) -> tuple[Model, dict[str, Path]]:
    with clang.translation_unit(sources.main_text(), sources.clang_arguments(), clang.KEEP_MACROS) as unit:
        if unit.errors:
            raise refuse(unit.errors, sources)
        files = Files(sources, unit.cursors)
        model = _Reader(sources, files, unit.cursors).read()
    return model, files.paths


class _Reader:
    def __init__(self, sources: Sources, files: Files, cursors: list[clang.Cursor]) -> None:
        self._sources = sources
        self._files = files
        self._cursors = cursors
        self._types = TypeReader(files, cursors, sources)
        self._declarations = self._types.declarations
        self._unbound: dict[Ref, Unbound] = {}
        self._macros: dict[str, list[clang.Cursor]] = {}
        self._static_constants: dict[str, clang.Cursor] = {}
        self._inline_definitions: dict[Ref, str] = {}

    def read(self) -> Model:
        for cursor in self._cursors:
            if cursor.kind == CursorKind.MACRO:
                self._macros.setdefault(clang.spelling(cursor), []).append(cursor)
            elif cursor.kind != CursorKind.INCLUDE and self._files.is_bound(cursor):
                self._declaration(cursor)
                self._types.read_pending_records()
        check_depth(self._declarations)
        self._mark_constructors()
        constants = ConstantReader(self._sources, self._files, self._types)
        constants.read(self._macros, self._static_constants)
        unbound = self._unbound | constants.unbound
        return Model(
            target=self._sources.target,
            headers=self._files.headers(),
            declarations=self._declarations,
            unbound=tuple(unbound.values()),
        )

    def _declaration(self, cursor: clang.Cursor) -> None:
        match cursor.kind:
            case CursorKind.FUNCTION:
                self._function(cursor)
            case CursorKind.VARIABLE:
                self._variable(cursor)
            case CursorKind.TYPEDEF:
                self._types.typedef(cursor)
            case CursorKind.ENUM:
                self._types.tag(cursor, Site(name=""))
            # One without a name is read where it is used, which gives it a name.
            case CursorKind.STRUCT | CursorKind.UNION if not clang.is_anonymous(cursor):
                self._types.tag(cursor, Site(name=""))

    def _function(self, cursor: clang.Cursor) -> None:
        name = clang.spelling(cursor)
        ref = Ref("function", name)
        signature = self._types.signature(clang.cursor_type(cursor), name)
        signature = with_names_in_callbacks(signature, cursor)
        # Even `inline` without `static` promises no symbol.
        if clang.linkage(cursor) == clang.INTERNAL_LINKAGE or clang.is_inlined(cursor):
            definition = clang.definition(cursor)
            if clang.is_null(definition):
                self._leave_out(ref, cursor, "it is static, and the header does not define it")
                return
            symbol = None
            param_names = _param_names(definition, signature)
            self._inline_definitions[ref] = clang.pretty_printed(definition, None)
        else:
            symbol = clang.link_name(cursor)
            param_names = _param_names(cursor, signature)
        common = self._types.common(cursor)
        earlier = self._declarations.get(ref)
        if isinstance(earlier, Function):  # A later declaration only adds what the earlier one has left out.
            common["header"] = earlier.header
            common["doc"] = earlier.doc or common["doc"]
            if symbol and len(earlier.param_names) == len(param_names):
                pairs = zip(earlier.param_names, param_names, strict=True)
                param_names = tuple(old or new for old, new in pairs)
        self._declarations[ref] = Function(
            name=name, signature=signature, param_names=param_names, symbol=symbol, **common
        )

    def _variable(self, cursor: clang.Cursor) -> None:
        name = clang.spelling(cursor)
        ref = Ref("variable", name)
        ctype = clang.cursor_type(cursor)
        qualifiers = qualifiers_of(ctype)
        if clang.thread_local_kind(cursor):
            self._leave_out(ref, cursor, "it is thread-local")
        elif clang.linkage(cursor) != clang.INTERNAL_LINKAGE:
            self._declarations[ref] = Variable(
                name=name,
                type=with_param_names(self._types.read(ctype, Site(f"{name}.type", lvalue=name)), cursor),
                symbol=clang.link_name(cursor),
                const="const" in qualifiers,
                volatile="volatile" in qualifiers,
                **self._types.common(cursor),
            )
        elif "const" in qualifiers:
            self._static_constants[name] = cursor
        else:
            self._leave_out(ref, cursor, "it is static, so each C file has its own")

    def _mark_constructors(self) -> None:
        model_so_far = Model(self._sources.target, headers={}, declarations=self._declarations, unbound=())
        for ref, definition in self._inline_definitions.items():
            function = self._declarations[ref]
            assert isinstance(function, Function)
            builds = filled_fields(function, definition, model_so_far)
            self._declarations[ref] = replace(
                function, builds=builds, definition_hash=_hash_of_body(definition)
            )

    def _leave_out(self, ref: Ref, cursor: clang.Cursor, reason: str) -> None:
        self._unbound[ref] = Unbound(ref.kind, ref.name, self._files.header_of(cursor), reason)


def _hash_of_body(definition: str) -> str:
    _, brace, rest = definition.partition("{")
    return sha256(os.fsencode(brace + rest))[:_DIGITS_OF_HASH]


def _param_names(function: clang.Cursor, signature: Signature) -> tuple[str, ...]:
    """Empty for a parameter that has none."""
    names = [clang.spelling(clang.argument(function, index)) for index in range(len(signature.params))]
    return tuple(names)
