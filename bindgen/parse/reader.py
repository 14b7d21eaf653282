"""Reads the entry headers into a model."""

from dataclasses import replace
from pathlib import Path

from bindgen.model.declarations import (
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Function,
    Model,
    Typedef,
    Unbound,
    Variable,
)
from bindgen.model.types import Ref
from bindgen.parse import libclang as clang
from bindgen.parse.constructors import filled_fields
from bindgen.parse.diagnostics import refuse
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.limits import check_input_size, guarded
from bindgen.parse.macro_text import MacroTexts
from bindgen.parse.type_reader import Site, TypeReader, check_depth, qualifiers_of
from bindgen.parse.values import Answer, Question, ask
from bindgen.support.errors import InputError

_INTERNAL_LINKAGE = 2
_ORDINARY_KINDS = ("function", "variable", "typedef", "enumerator", "constant")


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
        return _Reader(sources, files, unit.cursors).read(), files.paths


class _Reader:
    def __init__(self, sources: Sources, files: Files, cursors: list[clang.Cursor]) -> None:
        self._sources = sources
        self._files = files
        self._cursors = cursors
        typedefs = {clang.spelling(c): c for c in reversed(cursors) if c.kind == clang.TYPEDEF}
        self._types = TypeReader(files, sources.doc_comments, typedefs)
        self._found = self._types.declarations
        self._unbound: dict[Ref, Unbound] = {}
        self._macros: dict[str, list[clang.Cursor]] = {}
        self._static_constants: dict[str, clang.Cursor] = {}
        self._bodies: dict[Ref, str] = {}

    def read(self) -> Model:
        for cursor in self._cursors:
            if cursor.kind == clang.MACRO:
                self._macros.setdefault(clang.spelling(cursor), []).append(cursor)
            elif cursor.kind != clang.INCLUDE and self._files.is_bound(cursor):
                self._declaration(cursor)
                self._types.read_pending_records()
        check_depth(self._found)
        model = Model(self._sources.target, self._files.headers(), self._found, ())
        for ref, body in self._bodies.items():
            function = self._found[ref]
            assert isinstance(function, Function)
            self._found[ref] = replace(function, builds=filled_fields(function, body, model))
        self._constants()
        return replace(model, unbound=tuple(self._unbound.values()))

    def _leave_out(self, kind: str, name: str, cursor: clang.Cursor, reason: str) -> None:
        self._unbound[Ref(kind, name)] = Unbound(kind, name, self._files.header_of(cursor), reason)

    def _declaration(self, cursor: clang.Cursor) -> None:
        if cursor.kind == clang.FUNCTION:
            self._function(cursor)
        elif cursor.kind == clang.VARIABLE:
            self._variable(cursor)
        elif cursor.kind == clang.TYPEDEF:
            self._types.typedef(cursor)
        elif cursor.kind == clang.ENUM or (
            cursor.kind in (clang.STRUCT, clang.UNION) and not clang.is_anonymous(cursor)
        ):
            self._types.tag(cursor, Site(""))

    def _function(self, cursor: clang.Cursor) -> None:
        name = clang.spelling(cursor)
        signature = self._types.signature(clang.cursor_type(cursor), name)
        names = tuple(clang.spelling(clang.argument(cursor, i)) for i in range(len(signature.params)))
        common = self._types.common(cursor)
        symbol: str | None = clang.link_name(cursor).removeprefix("\x01")
        ref = Ref("function", name)
        # Even `inline` without `static` promises no symbol.
        if clang.linkage(cursor) == _INTERNAL_LINKAGE or clang.is_inlined(cursor):
            body = clang.definition(cursor)
            if clang.is_null(body):
                self._leave_out("function", name, cursor, "it is static, and the header does not define it")
                return
            symbol = None
            names = tuple(clang.spelling(clang.argument(body, i)) for i in range(len(signature.params)))
            self._bodies[ref] = clang.pretty_printed(body, None)
        if isinstance(earlier := self._found.get(ref), Function):
            common.update(header=earlier.header, doc=earlier.doc or common["doc"])
            if symbol and len(earlier.param_names) == len(names):
                names = tuple(old or new for old, new in zip(earlier.param_names, names, strict=True))
        self._found[ref] = Function(
            name=name, signature=signature, param_names=names, symbol=symbol, **common
        )

    def _variable(self, cursor: clang.Cursor) -> None:
        name = clang.spelling(cursor)
        ctype = clang.cursor_type(cursor)
        qualifiers = qualifiers_of(ctype)
        if clang.thread_local_kind(cursor):
            self._leave_out("variable", name, cursor, "it is thread-local")
        elif clang.linkage(cursor) != _INTERNAL_LINKAGE:
            self._found[Ref("variable", name)] = Variable(
                name=name,
                type=self._types.read(ctype, Site(f"{name}.type", name)),
                symbol=clang.link_name(cursor).removeprefix("\x01"),
                const="const" in qualifiers,
                volatile="volatile" in qualifiers,
                **self._types.common(cursor),
            )
        elif "const" in qualifiers:
            self._static_constants[name] = cursor
        else:
            self._leave_out("variable", name, cursor, "it is static, so each C file has its own")

    def _constants(self) -> None:
        texts = MacroTexts(self._files, self._macros)
        cursors = dict(self._static_constants)
        questions = {name: Question(name, None) for name in cursors}
        for name, definitions in self._macros.items():
            cursor = next((c for c in reversed(definitions) if self._files.is_bound(c)), None)
            if cursor is None:
                continue
            if self._files.text_of(cursor).startswith(name.encode() + b"("):
                self._leave_out("constant", name, cursor, "the macro takes arguments")
            elif objection := texts.objection(name):
                self._leave_out("constant", name, cursor, objection)
            else:
                cursors[name], questions[name] = cursor, Question(name, texts.tokens(name))
        answers = ask(list(questions.values()), self._sources, self._types)
        declared = dict(self._found)
        for name, answer in answers.items():
            self._constant(name, cursors[name], answer, declared)
        self._types.read_pending_records()

    def _constant(
        self, name: str, cursor: clang.Cursor, answer: Answer, declared: dict[Ref, Declaration]
    ) -> None:
        named = answer.expansion.strip()
        while named.startswith("(") and named.endswith(")"):
            named = named[1:-1].strip()
        target = next((declared[ref] for k in _ORDINARY_KINDS if (ref := Ref(k, named)) in declared), None)
        if target and named == name:
            return  # `#define X X` only announces X.
        if (tagged := declared.get(Ref("record", named)) or declared.get(Ref("enum", named))) and not target:
            target = tagged
        common = {**self._types.common(cursor), "name": name}
        made: Declaration
        if isinstance(target, Function):
            made = replace(target, name=name, alias_of=target.name)
        elif isinstance(target, Variable):
            made = replace(target, name=name)
        elif isinstance(target, Enumerator):
            enum = declared[target.enum]
            anonymous = isinstance(enum, Enum) and enum.anonymous
            made = Constant(value=target.value, type=None if anonymous else target.enum, **common)
        elif target:
            made = Typedef(type=target.ref, **common)
        elif answer.value is not None:
            character = len(answer.expansion) == 3 and answer.expansion[0] == answer.expansion[2] == "'"
            made = Constant(value=answer.value, type=answer.pointer_type, character=character, **common)
        else:
            self._leave_out("constant", name, cursor, answer.reason)
            return
        if Ref("typedef", name) in declared:
            self._leave_out("constant", name, cursor, "the macro hides a typedef that others may use")
            return
        for kind in _ORDINARY_KINDS:
            if (hidden := self._found.get(Ref(kind, name))) and kind != made.kind:
                del self._found[hidden.ref]
                self._unbound[hidden.ref] = Unbound(kind, name, hidden.header, "a macro of its name hides it")
        self._found[made.ref] = made
