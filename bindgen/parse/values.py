"""Lets clang evaluate macros and static constants, in one extra parse.

libclang evaluates only the initializers of variables. So after the headers, each name gets a few variables,
its probes, one to a line. A probe whose line has an error does not apply to that kind of value.
"""

import codecs
import math
import re
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.types import CType, Scalar
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind, TypeKind
from bindgen.parse.macro_text import NOT_A_VALUE
from bindgen.parse.type_reader import TypeReader, scalar_of

_PREFIX = "bindgen_probe_"
_PROBE_VARIABLE = re.compile(rf"{_PREFIX}\w+")
# ONE takes a single argument, so a macro that expands to a list is an error and not its last item.
_PRELUDE = """
#define BINDGEN_ONE(x) (x)
#define BINDGEN_VALUE(...) BINDGEN_ONE(__VA_ARGS__)
#define BINDGEN_QUOTE(...) #__VA_ARGS__
#define BINDGEN_TEXT(...) BINDGEN_QUOTE(__VA_ARGS__)
"""
_PROBES = {
    # It exists if the macro is still defined after the headers.
    "defined": "extern int {variable};",
    "value": "static __typeof__(BINDGEN_VALUE({name})) {variable} = BINDGEN_VALUE({name});",
    # What the macro expands to.
    "text": "static char {variable}[] = BINDGEN_TEXT({name});",
    # libclang gives no more than 64 bits of an integer, and no value of a pointer.
    "low": "static unsigned long {variable} = (unsigned long)({name});",
    "high": "static unsigned long {variable} = (unsigned long)((unsigned __int128)({name}) >> 64);",
    # It gives a long double as a double. This is what that loses, and whether the two add up to all of it.
    "rest": "static double {variable} = ({name}) - (double)({name});",
    "exact": (
        "static int {variable} = "
        "({name}) == (double)({name}) + (long double)(double)(({name}) - (double)({name}));"
    ),
}
_PROBES_OF_PLAIN_INTEGER = ("defined", "value")
_PLAIN_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|\d+)[uUlL]*")
_WIDE_BYTES = 16  # Of a long double and of __int128.

_Probes = dict[str, clang.Cursor]  # Those of one question that have compiled, by their keys in _PROBES.


class Question(NamedTuple):
    name: str
    definition: clang.Cursor
    tokens: list[str] | None  # None for a static constant.

    @property
    def is_macro(self) -> bool:
        return self.tokens is not None

    @property
    def is_plain_integer(self) -> bool:
        if self.tokens is None or len(self.tokens) != 1:
            return False
        return _PLAIN_INTEGER.fullmatch(self.tokens[0]) is not None


class Answer(NamedTuple):
    expansion: str = ""
    value: int | float | Fraction | bytes | None = None
    pointer_type: CType | None = None
    reason: str = NOT_A_VALUE  # Why there is no value, if there is none.


def ask(questions: list[Question], sources: Sources, types: TypeReader) -> list[Answer]:
    """One answer for each question."""
    answers: list[Answer] = []
    while len(answers) < len(questions):
        unanswered = questions[len(answers) :]
        answers += _ask_in_one_parse(unanswered, sources, types)
    return answers


def _ask_in_one_parse(questions: list[Question], sources: Sources, types: TypeReader) -> list[Answer]:
    """The answers end early, with the first macro that has derailed the parser."""
    lines = (sources.main_text() + _PRELUDE).split("\n")
    for number, question in enumerate(questions):
        lines += _probe_lines(number, question)
    answers = []
    with clang.translation_unit("\n".join(lines), sources.clang_arguments(), clang.SKIP_BODIES) as unit:
        variables = _variables_without_errors(unit, lines)
        for number, question in enumerate(questions):
            if _variable(number, "end") not in variables:
                answers.append(Answer())
                break
            probes = {}
            for probe in _PROBES:
                if cursor := variables.get(_variable(number, probe)):
                    probes[probe] = cursor
            static_constant = None if question.is_macro else variables.get(question.name)
            answers.append(_answer(probes, static_constant, types))
    return answers


def _variable(number: int, probe: str) -> str:
    return f"{_PREFIX}{number}_{probe}"


def _probe_lines(number: int, question: Question) -> list[str]:
    lines = [f"#ifdef {question.name}" if question.is_macro else "#if 1"]
    probes = _PROBES_OF_PLAIN_INTEGER if question.is_plain_integer else _PROBES
    for probe in probes:
        lines.append(_PROBES[probe].format(name=question.name, variable=_variable(number, probe)))
    lines.append("#endif")
    lines.append(f"extern int {_variable(number, 'end')};")  # It exists if the parser has come through.
    return lines


def _variables_without_errors(unit: clang.TranslationUnit, lines: list[str]) -> dict[str, clang.Cursor]:
    variables = {}
    for cursor in unit.cursors:
        if cursor.kind == CursorKind.VARIABLE:
            variables[clang.spelling(cursor)] = cursor
    for error in unit.errors:
        if error.file == clang.MAIN_FILE:
            for name in _PROBE_VARIABLE.findall(lines[error.line - 1]):
                if not name.endswith("_end"):  # That it exists is all that it has to show.
                    variables.pop(name, None)
    return variables


def _answer(probes: _Probes, static_constant: clang.Cursor | None, types: TypeReader) -> Answer:
    if "defined" not in probes:
        return Answer(reason="the header undefines the macro again")
    expansion = _expansion(probes)
    variable = static_constant or probes.get("value")
    if variable is None:
        return Answer(expansion)
    ctype = clang.cursor_type(variable)
    kind = clang.canonical(ctype).kind
    if kind in (TypeKind.ARRAY, TypeKind.POINTER):
        string = _string(variable)
        if string is not None:
            return Answer(expansion, value=string)
    if kind == TypeKind.POINTER:
        written = _unwrapped(clang.initializer(variable), wrappers=(CursorKind.PARENTHESES,))
        pointer_type = types.read_again(clang.cursor_type(written))
        if pointer_type is None:
            return Answer(expansion)
        return Answer(expansion, value=_number(probes, "low"), pointer_type=pointer_type)
    scalar = scalar_of(ctype)
    if scalar is None:
        return Answer(expansion, reason="the value is neither a number, a pointer nor a string of bytes")
    return _answer_with_number(expansion, probes, scalar)


def _answer_with_number(expansion: str, probes: _Probes, scalar: Scalar) -> Answer:
    value = _number(probes, "value")
    if scalar.size != _WIDE_BYTES:
        return Answer(expansion, value)
    if scalar.kind == "float" and value is not None:
        rest = _number(probes, "rest")
        if rest is None or not _number(probes, "exact") or not math.isfinite(value):
            return Answer(expansion, reason="the long double is outside the range of a double")
        if rest == 0:
            return Answer(expansion, value)
        return Answer(expansion, value=Fraction(value) + Fraction(rest))
    low = _number(probes, "low")
    high = _number(probes, "high")
    if isinstance(low, int) and isinstance(high, int):
        value = high * 2**64 + low
        if scalar.signed and value >= 2**127:
            value -= 2**128
    return Answer(expansion, value)


def _number(probes: _Probes, probe: str) -> int | float | None:
    return clang.evaluate(probes[probe]) if probe in probes else None


def _expansion(probes: _Probes) -> str:
    if "text" not in probes:
        return ""
    text = _string(probes["text"]) or b""
    return text.decode("utf-8", "replace")


def _unwrapped(expression: clang.Cursor, wrappers: tuple[int, ...]) -> clang.Cursor:
    while expression.kind in wrappers:
        children = clang.children(expression)
        if not children:
            break
        expression = children[-1]  # In a cast, the type comes first.
    return expression


def _string(variable: clang.Cursor) -> bytes | None:
    """Read from the literal that clang prints, since its evaluator stops at the first NUL."""
    wrappers = (CursorKind.IMPLICIT_CAST, CursorKind.PARENTHESES, CursorKind.CAST)
    literal = _unwrapped(clang.initializer(variable), wrappers)
    if literal.kind != CursorKind.STRING_LITERAL:
        return None
    quoted = clang.spelling(literal).removeprefix("u8")
    if not quoted.startswith('"'):  # A wide string.
        return None
    return codecs.decode(quoted[1:-1], "unicode_escape").encode("latin-1")
