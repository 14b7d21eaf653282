"""Turns macros and static constants into declarations.

A macro with a value is a constant. One that only names a declaration is another name for that.
"""

from dataclasses import replace

from bindgen.model.declarations import (
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Function,
    Typedef,
    Unbound,
    Variable,
)
from bindgen.model.types import Ref
from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import MacroTexts
from bindgen.parse.type_reader import TypeReader
from bindgen.parse.values import Answer, Question, ask

# In C these share one space of names. Tags have another.
_ORDINARY_KINDS = ("function", "variable", "typedef", "enumerator", "constant")
_TAG_KINDS = ("record", "enum")


class ConstantReader:
    """Adds to the type reader's declarations. All others must be there already."""

    def __init__(self, sources: Sources, files: Files, types: TypeReader) -> None:
        self.unbound: dict[Ref, Unbound] = {}
        self._sources = sources
        self._files = files
        self._types = types
        self._declarations = types.declarations
        self._before_macros: dict[Ref, Declaration] = {}

    def read(self, macros: dict[str, list[clang.Cursor]], static_constants: dict[str, clang.Cursor]) -> None:
        """`macros` has each definition of every macro, whether it is bound or not."""
        questions = self._questions(macros, static_constants)
        answers = ask(questions, self._sources, self._types)
        self._before_macros = dict(self._declarations)
        for question, answer in zip(questions, answers, strict=True):
            self._declare(question, answer)
        self._types.read_pending_records()

    def _questions(
        self, macros: dict[str, list[clang.Cursor]], static_constants: dict[str, clang.Cursor]
    ) -> list[Question]:
        questions = {name: Question(name, cursor, tokens=None) for name, cursor in static_constants.items()}
        texts = MacroTexts(self._files, macros)
        for name, definitions in macros.items():
            definition = self._last_bound(definitions)
            if definition is None:
                continue
            if self._files.text_of(definition).startswith(name.encode() + b"("):
                self._leave_out(name, definition, "the macro takes arguments")
            elif objection := texts.objection(name):
                self._leave_out(name, definition, objection)
            else:
                questions[name] = Question(name, definition, texts.tokens(name))
        return list(questions.values())

    def _last_bound(self, definitions: list[clang.Cursor]) -> clang.Cursor | None:
        for definition in reversed(definitions):
            if self._files.is_bound(definition):
                return definition
        return None

    def _declare(self, question: Question, answer: Answer) -> None:
        name = question.name
        named = _without_parentheses(answer.expansion)
        target = self._declared_as(named, _ORDINARY_KINDS)
        if target and named == name:
            return  # `#define X X` only announces X.
        target = target or self._declared_as(named, _TAG_KINDS)
        if target:
            declaration = self._alias(question, target)
        elif answer.value is not None:
            declaration = Constant(
                name=name,
                value=answer.value,
                type=answer.pointer_type,
                character=_is_one_quoted_character(answer.expansion),
                **self._types.common(question.definition),
            )
        else:
            self._leave_out(name, question.definition, answer.reason)
            return
        if Ref("typedef", name) in self._before_macros:
            self._leave_out(name, question.definition, "the macro hides a typedef that others may use")
            return
        self._remove_what_is_hidden_by(declaration)
        self._declarations[declaration.ref] = declaration

    def _declared_as(self, name: str, kinds: tuple[str, ...]) -> Declaration | None:
        for kind in kinds:
            if declaration := self._before_macros.get(Ref(kind, name)):
                return declaration
        return None

    def _alias(self, macro: Question, target: Declaration) -> Declaration:
        if isinstance(target, Function):
            return replace(target, name=macro.name, alias_of=target.name)
        if isinstance(target, Variable):
            return replace(target, name=macro.name)
        common = self._types.common(macro.definition)
        if isinstance(target, Enumerator):
            enum = self._before_macros[target.enum]
            is_anonymous = isinstance(enum, Enum) and enum.anonymous
            ctype = None if is_anonymous else target.enum
            return Constant(name=macro.name, value=target.value, type=ctype, **common)
        return Typedef(name=macro.name, type=target.ref, **common)

    def _remove_what_is_hidden_by(self, macro: Declaration) -> None:
        for kind in _ORDINARY_KINDS:
            if kind == macro.kind:
                continue  # The macro takes its place.
            if hidden := self._declarations.pop(Ref(kind, macro.name), None):
                reason = "a macro of its name hides it"
                self.unbound[hidden.ref] = Unbound(kind, hidden.name, hidden.header, reason)

    def _leave_out(self, name: str, definition: clang.Cursor, reason: str) -> None:
        unbound = Unbound("constant", name, self._files.header_of(definition), reason)
        self.unbound[unbound.ref] = unbound


def _without_parentheses(expansion: str) -> str:
    text = expansion.strip()
    while text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    return text


def _is_one_quoted_character(expansion: str) -> bool:
    return len(expansion) == len("'x'") and expansion.startswith("'") and expansion.endswith("'")
