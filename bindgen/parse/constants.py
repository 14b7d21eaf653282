"""Turns macros and static constants into declarations.

A macro with a value is a constant. One that only names a declaration is another name for that.
"""

import re
from collections.abc import Callable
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
from bindgen.parse.after_headers import for_probes
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import NOT_A_VALUE, MacroTexts, takes_arguments
from bindgen.parse.type_reader import TypeReader
from bindgen.parse.values import Answer, Question, ask

# In C these share one space of names. Tags have another.
_ORDINARY_KINDS = ("function", "variable", "typedef", "enumerator", "constant")
_TAG_KINDS = ("record", "enum")
_PLAIN_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|\d+)[uUlL]*")
_BARE_INITIALIZER = (
    "the macro is an initializer in braces, which has no type. A rule's `signature` can name one"
)


class ConstantReader:
    """Adds to the type reader's declarations. All others must be there already."""

    def __init__(
        self,
        sources: Sources,
        files: Files,
        types: TypeReader,
        type_by_rule: Callable[[str], str | None] = lambda _name: None,
    ) -> None:
        """`type_by_rule` gives the C type, if there is one, for a macro that is only `{...}`."""
        self.unbound: dict[Ref, Unbound] = {}
        self._sources = sources
        self._files = files
        self._types = types
        self._type_by_rule = type_by_rule
        self._declarations = types.declarations
        self._before_macros: dict[Ref, Declaration] = {}
        self._types_of_initializers: dict[str, str] = {}
        self._first_tokens: dict[str, str] = {}  # Of what macros expand to.

    def read(self, macros: dict[str, list[clang.Cursor]], static_constants: dict[str, clang.Cursor]) -> None:
        """`macros` has each definition of every macro, whether it is bound or not."""
        texts = MacroTexts(self._files, macros)
        questions = self._questions(macros, static_constants, texts)
        sources = for_probes(self._sources, [question.name for question in questions], texts)
        answers = ask(questions, sources, self._types)
        self._before_macros = dict(self._declarations)
        # Of two constants that want one name, the first has it. Plain numbers and strings stand first.
        pairs = sorted(zip(questions, answers, strict=True), key=lambda pair: pair[1].is_named_late)
        for question, answer in pairs:
            self._declare(question, answer)

    def _questions(
        self,
        macros: dict[str, list[clang.Cursor]],
        static_constants: dict[str, clang.Cursor],
        texts: MacroTexts,
    ) -> list[Question]:
        questions = {name: _about_static(name, cursor) for name, cursor in static_constants.items()}
        for name, definitions in macros.items():
            definition = self._last_bound(definitions)
            if definition is None:
                continue
            if self._takes_arguments(name, definition):
                self._leave_out(name, definition, "the macro takes arguments")
            elif objection := texts.objection(name):
                self._leave_out(name, definition, objection)
            elif not self._starts_with_brace(name, macros, texts):
                questions[name] = self._about_macro(name, definition, texts.tokens(name))
            elif ctype := self._type_by_rule(name):
                self._types_of_initializers[name] = ctype
                questions[name] = Question(name, definition, expression=f"(({ctype}){name})")
            else:
                self._leave_out(name, definition, _BARE_INITIALIZER)
        return list(questions.values())

    def _about_macro(self, name: str, definition: clang.Cursor, tokens: list[str]) -> Question:
        return Question(
            name,
            definition,
            expression=name,
            is_plain_integer=len(tokens) == 1 and _PLAIN_INTEGER.fullmatch(tokens[0]) is not None,
            wants_type=name in self._types.hidden_typedefs,
        )

    def _takes_arguments(self, name: str, definition: clang.Cursor) -> bool:
        return takes_arguments(name, self._files.text_of(definition))

    def _starts_with_brace(self, name: str, macros: dict[str, list[clang.Cursor]], texts: MacroTexts) -> bool:
        """Also if the macro with which it starts does."""
        passed = []
        first = name
        while first in macros and first not in self._first_tokens:
            self._first_tokens[first] = first  # A macro that leads back to itself stays as it is.
            passed.append(first)
            tokens = texts.tokens(first)
            if self._takes_arguments(first, macros[first][0]):
                tokens = tokens[tokens.index(")") + 1 :]
            first = tokens[0] if tokens else ""
        first = self._first_tokens.get(first, first)
        self._first_tokens |= dict.fromkeys(passed, first)
        return first == "{"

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
                type=answer.type,
                character=_is_one_quoted_character(answer.expansion),
                type_by_rule=self._types_of_initializers.get(name),
                **self._types.common(question.definition),
            )
        elif answer.type:
            declaration = Typedef(name=name, type=answer.type, **self._types.common(question.definition))
        else:
            self._leave_out(name, question.definition, self._reason(name, answer))
            return
        if Ref("typedef", name) in self._before_macros:
            self._leave_out(name, question.definition, "the macro hides a typedef that others may use")
            return
        if answer.is_named_late and not target and (earlier := self._declared_as(name, _ORDINARY_KINDS)):
            self._leave_out(name, question.definition, f"the {earlier.kind} of that name is bound instead")
            return
        self._remove_what_is_hidden_by(declaration)
        self._declarations[declaration.ref] = declaration

    def _reason(self, name: str, answer: Answer) -> str:
        if answer.reason == NOT_A_VALUE and (ctype := self._types_of_initializers.get(name)):
            return f"the macro is no constant initializer of `{ctype}`, the type that a rule gives it"
        return answer.reason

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


def _about_static(name: str, variable: clang.Cursor) -> Question:
    """One with no initializer is zero, which clang does not know before the end of the file."""
    is_zero = clang.is_null(clang.definition(variable)) and not clang.is_invalid(variable)
    expression = f"((__typeof__({name})){{}})" if is_zero else name
    return Question(name, variable, expression)


def _without_parentheses(expansion: str) -> str:
    text = expansion.strip()
    while text.startswith("(") and text.endswith(")"):
        text = text[1:-1].strip()
    return text


def _is_one_quoted_character(expansion: str) -> bool:
    return re.fullmatch("'[ -~]'", expansion) is not None
