"""Lets clang evaluate macros and static constants, in one extra parse."""

import codecs
import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.types import CType
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.macro_text import NOT_A_VALUE
from bindgen.parse.type_reader import ARRAY, POINTER, TypeReader, scalar_of

_PREFIX = "bindgen_probe_"
# ONE takes a single argument, so a macro that expands to a list is an error and not its last item.
_PRELUDE = """
#define BINDGEN_ONE(x) (x)
#define BINDGEN_VALUE(...) BINDGEN_ONE(__VA_ARGS__)
#define BINDGEN_QUOTE(...) #__VA_ARGS__
#define BINDGEN_TEXT(...) BINDGEN_QUOTE(__VA_ARGS__)
"""
_PROBES = {
    "value": "static __typeof__(BINDGEN_VALUE({0})) {1} = BINDGEN_VALUE({0});",
    "text": "static char {1}[] = BINDGEN_TEXT({0});",
    "low": "static unsigned long {1} = (unsigned long)({0});",
    "high": "static unsigned long {1} = (unsigned long)((unsigned __int128)({0}) >> 64);",
    "rest": "static double {1} = ({0}) - (double)({0});",
    "exact": "static int {1} = ({0}) == (double)({0}) + (long double)(double)(({0}) - (double)({0}));",
}
_PLAIN_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|\d+)[uUlL]*")


class Question(NamedTuple):
    name: str
    tokens: list[str] | None  # None for a static constant.


class Answer(NamedTuple):
    expansion: str = ""
    value: int | float | Fraction | bytes | None = None
    pointer_type: CType | None = None
    reason: str = NOT_A_VALUE
    defined: bool = True


def _probe_lines(number: int, question: Question) -> Iterator[str]:
    tokens = question.tokens
    plain = tokens is not None and len(tokens) == 1 and _PLAIN_INTEGER.fullmatch(tokens[0])
    yield "#if 1" if tokens is None else f"#ifdef {question.name}"
    yield f"extern int {_PREFIX}{number}_defined;"
    for probe in ("value",) if plain else _PROBES:
        yield _PROBES[probe].format(question.name, f"{_PREFIX}{number}_{probe}")
    yield "#endif"
    yield f"extern int {_PREFIX}{number}_end;"


def ask(questions: list[Question], sources: Sources, types: TypeReader) -> dict[str, Answer]:
    answers: dict[str, Answer] = {}
    while questions:
        lines = (sources.main_text() + _PRELUDE).split("\n")
        for number, question in enumerate(questions):
            lines += _probe_lines(number, question)
        arguments = sources.clang_arguments()
        with clang.translation_unit("\n".join(lines), arguments, clang.SKIP_BODIES) as unit:
            failed = {
                name
                for error in unit.errors
                if error.file == clang.MAIN_FILE
                for name in re.findall(rf"{_PREFIX}\w+", lines[error.line - 1])
            }
            variables = {clang.spelling(c): c for c in unit.cursors if c.kind == clang.VARIABLE}
            answered = 0
            for number, question in enumerate(questions):
                names = {probe: f"{_PREFIX}{number}_{probe}" for probe in (*_PROBES, "defined", "end")}
                probes = {p: variables[n] for p, n in names.items() if n in variables}
                if question.tokens is None and question.name in variables:
                    probes["own"] = variables[question.name]
                sound = {p: cursor for p, cursor in probes.items() if names.get(p) not in failed}
                answers[question.name] = _answer(sound, types)
                answered += 1
                if "end" not in probes:  # This macro derailed the parser: ask again for the rest.
                    answers[question.name] = Answer()
                    break
        questions = questions[answered:]
    return answers


def _answer(probes: dict[str, clang.Cursor], types: TypeReader) -> Answer:
    if "defined" not in probes:
        return Answer(reason="the header undefines the macro again", defined=False)
    text = _string(probes["text"]) if "text" in probes else None
    answer = Answer((text or b"").decode("utf-8", "replace"))
    cursor = probes.get("own") or probes.get("value")
    if cursor is None:
        return answer

    def number(probe: str) -> int | float | None:
        return clang.evaluate(probes[probe]) if probe in probes else None

    ctype = clang.cursor_type(cursor)
    kind = clang.canonical(ctype).kind
    if kind in (ARRAY, POINTER) and (string := _string(cursor)) is not None:
        return answer._replace(value=string)
    if kind == POINTER:
        written = clang.cursor_type(_unwrapped(clang.initializer(cursor), (clang.PARENTHESES,)))
        pointer = types.read_again(written)
        return answer._replace(value=number("low") if pointer else None, pointer_type=pointer)
    scalar = scalar_of(ctype)
    if not scalar:
        return answer._replace(reason="the value is neither a number, a pointer nor a string of bytes")
    value = number("value")
    if scalar.size == 16 and scalar.kind == "float" and value is not None:
        rest = number("rest")
        if not number("exact") or rest is None or not math.isfinite(value):
            return answer._replace(reason="the long double is outside the range of a double")
        return answer._replace(value=Fraction(value) + Fraction(rest) if rest else value)
    if scalar.size == 16:
        low, high = number("low"), number("high")
        if isinstance(low, int) and isinstance(high, int):
            value = (high << 64 | low) - ((high >> 63 << 128) if scalar.signed else 0)
    return answer._replace(value=value)


def _unwrapped(expression: clang.Cursor, kinds: tuple[int, ...]) -> clang.Cursor:
    while expression.kind in kinds and (inner := clang.children(expression)):
        expression = inner[-1]
    return expression


def _string(variable: clang.Cursor) -> bytes | None:
    """Read from the literal that clang prints, since its evaluator stops at the first NUL."""
    literal = _unwrapped(clang.initializer(variable), (clang.IMPLICIT_CAST, clang.PARENTHESES, clang.CAST))
    if literal.kind != clang.STRING_LITERAL:
        return None
    text = clang.spelling(literal).removeprefix("u8")
    if not text.startswith('"'):
        return None
    return codecs.decode(text[1:-1], "unicode_escape").encode("latin-1")
