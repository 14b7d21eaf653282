"""Lets clang evaluate macros and static constants.

libclang evaluates only the initializers of variables. So after the headers, each name gets a few variables,
its probes, one to a line. A probe whose line has an error does not apply to that kind of value. That one
parse gives numbers and plain strings. For anything else it gives the type, and parts.py reads the value.
"""

import codecs
import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.declarations import Model
from bindgen.model.types import Array, CType, Scalar
from bindgen.model.values import FloatBits, Value
from bindgen.parse import libclang as clang
from bindgen.parse.gcc_literals import respelled
from bindgen.parse.inputs import Sources
from bindgen.parse.later_types import read_again
from bindgen.parse.leaf_types import ends_in_flexible_array, scalar_of
from bindgen.parse.libclang import CursorKind, TypeKind
from bindgen.parse.macro_text import NOT_A_VALUE
from bindgen.parse.macros.tree import Kind
from bindgen.parse.parts import MOST_LEAVES, WIDEST_EVALUATED, Subject, Unreadable, as_string, read_parts
from bindgen.parse.probes import PREFIX, unwrapped, variables_without_errors
from bindgen.parse.sites import Site
from bindgen.parse.type_reader import TypeReader

# gcc gives no value to a shift by a negative count.
# APPLY takes the parentheses off what a macro expands to with OPEN, and its first parentheses away with DROP.
_PRELUDE = """
#pragma clang diagnostic error "-Wshift-count-negative"
#define BINDGEN_QUOTE(...) #__VA_ARGS__
#define BINDGEN_TEXT(...) BINDGEN_QUOTE(__VA_ARGS__)
#define BINDGEN_OPEN(...) __VA_ARGS__
#define BINDGEN_DROP(...)
#define BINDGEN_APPLY(macro, ...) macro __VA_ARGS__
"""
_PROBES = {
    # It exists if the macro is still defined after the headers.
    "defined": "extern int {variable};",
    "value": "static __typeof__(({expression})) {variable} = ({expression});",
    # What the macro expands to.
    "text": "static char {variable}[] = BINDGEN_TEXT({expression});",
    # libclang gives no value of a pointer.
    "address": "static unsigned long {variable} = (unsigned long)({expression});",
    # It need not be constant for the first of these, and it can also be a type for the second.
    "expression": "extern __typeof__(({expression})) *{variable};",
    "type": "extern __typeof__({expression}) *{variable};",
    # With the elements of a flexible array.
    "size": "static unsigned long {variable} = __builtin_object_size(&({expression}), 0);",
}
_PROBES_OF_MACRO = tuple(probe for probe in _PROBES if probe != "size")
_PROBES_OF_PLAIN_INTEGER = ("defined", "value")
# Neither language has these types, but both can hold their values.
_FOREIGN_FLOATS = {
    "_Float16": Scalar("_Float16", "float", size=2, signed=True),
    "__float128": Scalar("__float128", "float", size=16, signed=True),
}
_AROUND_A_STRING = (CursorKind.IMPLICIT_CAST, CursorKind.PARENTHESES, CursorKind.CAST)
# It spares most macros the search for a conversion of an infinity.
_ARITHMETIC = re.compile(r"[*/+-]")
_SIGN_OF_FLOATING = re.compile(r"\d\.|\.\d|\b\d+[eE]|[pP][+-]?\d|[fF]loat|double|__builtin_")
_COMMA = 33  # Of CXBinaryOperatorKind.

AT_RUN_TIME = "its value is not known before the program runs"
UNDEFINED_VALUE = "it converts an infinity or a NaN to an integer, to which C gives no value"
_FLEXIBLE = "it ends in a flexible array, whose elements a copy would lose"
_STATIC_NOT_EVALUATED = "clang cannot evaluate it"
_IS_A_TYPE = "the macro stands for a type"
_IS_A_LIST = "the macro is a list of values"
_NAMELESS_TYPE = "its type is declared inside the macro"

_Probes = dict[str, clang.Cursor]  # Those of one question that have compiled, by their keys in _PROBES.


class Question(NamedTuple):
    name: str
    definition: clang.Cursor
    expression: str  # Usually the name.
    is_plain_integer: bool = False
    wants_type: bool = False  # The type that the macro stands for, if it is one.

    @property
    def is_macro(self) -> bool:
        return self.definition.kind == CursorKind.MACRO


@dataclass(frozen=True)
class Answer:
    expansion: str = ""
    value: Value | None = None
    type: CType | None = None  # Of a pointer or an aggregate; or, with no value, what the macro stands for.
    reason: str = NOT_A_VALUE  # Why there is no value, if there is none.
    is_named_late: bool = False  # It gives way to anything else that wants its name.


class _Pending(NamedTuple):
    """A value that is still to be read in parts."""

    expansion: str
    subject: Subject
    is_string_literal: bool = False


def ask(questions: list[Question], sources: Sources, types: TypeReader) -> list[Answer]:
    """One answer for each question."""
    answers = _Prober(sources, types).answers(dict(enumerate(questions)))

    asked_again = {}
    for number, answer in answers.items():
        as_for_gcc = respelled(answer.expansion, sources)
        if as_for_gcc != answer.expansion:
            asked_again[number] = questions[number]._replace(expression=as_for_gcc)
    answers |= _Prober(sources, types).answers(asked_again)

    types.read_pending_records()
    model = Model(sources.target, headers={}, declarations=types.declarations, unbound=())
    subjects = [answer.subject for answer in answers.values() if isinstance(answer, _Pending)]
    values = iter(read_parts(subjects, _PRELUDE, model, sources))
    return [
        _completed(answer, next(values), model) if isinstance(answer, _Pending) else answer
        for answer in answers.values()
    ]


def _completed(pending: _Pending, value: Value | Unreadable, model: Model) -> Answer:
    if isinstance(value, Unreadable):
        return Answer(pending.expansion, reason=value.reason)
    if isinstance(value, FloatBits) and not isinstance(value.number, Fraction):
        value = value.number  # By itself, it has no type that would need the bits.
    ctype = pending.subject.type
    resolved = model.resolve(ctype)
    if isinstance(value, tuple) and isinstance(resolved, Array):
        unit = model.scalar(resolved.element)
        if unit and (unit.kind == "char" or pending.is_string_literal):
            string = as_string(value, unit)
            value = value if string is None else string
    return Answer(
        pending.expansion,
        value,
        type=ctype if isinstance(value, tuple) else None,
        is_named_late=not _is_plain_number(value),
    )


def _is_plain_number(value: Value) -> bool:
    return value.is_in_range_of_double if isinstance(value, FloatBits) else isinstance(value, int | float)


class _Prober:
    def __init__(self, sources: Sources, types: TypeReader) -> None:
        self._sources = sources
        self._types = types

    def answers(self, questions: dict[int, Question]) -> dict[int, Answer | _Pending]:
        answers: dict[int, Answer | _Pending] = {}
        while unanswered := {number: asked for number, asked in questions.items() if number not in answers}:
            answers |= self._in_one_parse(unanswered)
        return answers

    def _in_one_parse(self, questions: dict[int, Question]) -> dict[int, Answer | _Pending]:
        """The answers end early, with the first macro that has derailed the parser."""
        lines = (self._sources.main_text() + _PRELUDE).split("\n")
        for number, question in questions.items():
            lines += _probe_lines(number, question)
        answers: dict[int, Answer | _Pending] = {}
        arguments = self._sources.clang_arguments()
        with clang.translation_unit("\n".join(lines), arguments, clang.SKIP_BODIES) as unit:
            variables = variables_without_errors(unit, lines)
            for number, question in questions.items():
                if _variable(number, "end") not in variables:
                    answers[number] = Answer()
                    break
                probes = {}
                for probe in _PROBES:
                    if cursor := variables.get(_variable(number, probe)):
                        probes[probe] = cursor
                answers[number] = self._answer(question, probes, _variable(number, "whole"))
        return answers

    def _answer(self, question: Question, probes: _Probes, whole: str) -> Answer | _Pending:
        """`whole` is a name for the variable that is read in parts, if there has to be one."""
        if "defined" not in probes:
            return Answer(reason="the header undefines the macro again")
        expansion = _expansion(probes)
        if "," in expansion and "expression" in probes and _is_list(probes["expression"]):
            return Answer(expansion, reason=_IS_A_LIST)
        if "value" in probes and _may_compute_with_floats(expansion) and _has_no_value(probes["value"]):
            return Answer(expansion, reason=UNDEFINED_VALUE)
        if "value" in probes:
            scalar = scalar_of(clang.cursor_type(probes["value"]))
            if scalar and scalar.size <= WIDEST_EVALUATED:
                number = clang.evaluate(probes["value"])
                if number is None:
                    return Answer(expansion, reason=AT_RUN_TIME)
                if not math.isnan(number):  # libclang changes the bits of a NaN.
                    return Answer(expansion, number)
        if "expression" not in probes:
            return self._of_no_expression(question, probes, expansion)

        written = unwrapped(clang.children(probes["expression"])[-1], (CursorKind.PARENTHESES,))
        kind = clang.canonical(clang.cursor_type(written)).kind
        if _may_have_flexible_elements(written, probes):
            return Answer(expansion, reason=_FLEXIBLE)
        may_be_constant = _may_be_constant_array(written) if kind == TypeKind.ARRAY else "value" in probes
        if not may_be_constant:
            return Answer(expansion, reason=AT_RUN_TIME if question.is_macro else _STATIC_NOT_EVALUATED)
        literal = _string_literal_behind(written, kind)
        string = _narrow_string(literal, written) if literal else None
        if string is not None:
            return Answer(expansion, string)

        ctype = self._type_of(question, written)
        if ctype is None:
            return Answer(expansion, reason=_NAMELESS_TYPE)
        if kind == TypeKind.POINTER and "address" in probes:
            address = clang.evaluate(probes["address"])
            if address is not None:
                return Answer(expansion, address, type=ctype)
        subject = _subject(whole, question.expression, expansion, written, ctype)
        return _Pending(expansion, subject, is_string_literal=literal is not None)

    def _of_no_expression(self, question: Question, probes: _Probes, expansion: str) -> Answer:
        if "text" in probes and not expansion:
            return Answer(reason="the macro expands to nothing")
        if "type" not in probes:
            is_attribute = expansion.startswith("__attribute")
            return Answer(expansion, reason="the macro is an attribute" if is_attribute else NOT_A_VALUE)
        named = None
        if question.wants_type:
            named = read_again(self._types, clang.pointee(clang.cursor_type(probes["type"])))
        return Answer(expansion, type=named, reason=_IS_A_TYPE)

    def _type_of(self, question: Question, written: clang.Cursor) -> CType | None:
        ctype = clang.cursor_type(written)
        spelling = clang.type_spelling(clang.canonical(ctype)).removeprefix("const ")
        if scalar := _FOREIGN_FLOATS.get(spelling) or scalar_of(ctype):
            return scalar
        if question.is_macro:
            return read_again(self._types, ctype)
        site = Site(f"{question.name}.type", lvalue=question.name)
        return self._types.read(clang.cursor_type(question.definition), site)


def _variable(number: int, probe: str) -> str:
    return f"{PREFIX}{number}_{probe}"


def _probe_lines(number: int, question: Question) -> list[str]:
    lines = [f"#ifdef {question.name}" if question.is_macro else "#if 1"]
    probes = _PROBES_OF_MACRO if question.is_macro else tuple(_PROBES)
    if question.is_plain_integer:
        probes = _PROBES_OF_PLAIN_INTEGER
    for probe in probes:
        lines.append(_PROBES[probe].format(expression=question.expression, variable=_variable(number, probe)))
    lines.append("#endif")
    lines.append(f"extern int {_variable(number, 'end')};")  # It exists if the parser has come through.
    return lines


def _subject(variable: str, expression: str, expansion: str, written: clang.Cursor, ctype: CType) -> Subject:
    """clang reads only what is const, and C copies no array."""
    declared = f"static const __typeof__({expression})"
    if clang.canonical(clang.cursor_type(written)).kind != TypeKind.ARRAY:
        return Subject(f"{declared} {variable} = ({expression});", variable, ctype)
    if written.kind != CursorKind.COMPOUND_LITERAL:
        return Subject(f"{declared} *const {variable} = &({expression});", f"(*{variable})", ctype)

    compact = expansion.replace(" ", "")
    parentheses_around = len(compact) - len(compact.lstrip("(")) - 1
    braces = expression
    for macro in ["BINDGEN_OPEN"] * parentheses_around + ["BINDGEN_DROP"]:
        braces = f"BINDGEN_APPLY({macro}, {braces})"
    return Subject(f"{declared} {variable} = {braces};", variable, ctype)


def _expansion(probes: _Probes) -> str:
    if "text" not in probes:
        return ""
    literal = unwrapped(clang.initializer(probes["text"]), _AROUND_A_STRING)
    return (_bytes_of(literal) or b"").decode("utf-8", "replace")


def _is_list(probe: clang.Cursor) -> bool:
    """In the probe's parentheses, `1, 2` has become one expression."""
    of_typeof = clang.children(probe)[-1]
    parenthesized = clang.children(of_typeof)[-1]
    return any(clang.binary_operator(inner) == _COMMA for inner in clang.children(parenthesized))


def _may_compute_with_floats(expansion: str) -> bool:
    return bool(_ARITHMETIC.search(expansion) and _SIGN_OF_FLOATING.search(expansion))


def _has_no_value(probe: clang.Cursor) -> bool:
    """What gcc makes of `(int)(0.0 / 0.0)` depends on where it stands."""
    pending = [clang.initializer(probe)]
    while pending:
        node = pending.pop()
        children = clang.children(node)
        pending += children
        if node.kind not in (CursorKind.CAST, CursorKind.IMPLICIT_CAST) or not children:
            continue
        target = scalar_of(clang.cursor_type(node))
        source = scalar_of(clang.cursor_type(children[-1]))
        if target and source and source.kind == "float" and target.kind not in ("float", "bool"):
            number = clang.evaluate(children[-1])
            if number is not None and not math.isfinite(number):
                return True
    return False


def _may_have_flexible_elements(written: clang.Cursor, probes: _Probes) -> bool:
    ctype = clang.cursor_type(written)
    if written.kind == CursorKind.COMPOUND_LITERAL or not ends_in_flexible_array(ctype):
        return False
    return "size" not in probes or clang.evaluate(probes["size"]) != clang.size_of(ctype)


def _may_be_constant_array(array: clang.Cursor) -> bool:
    """A literal is not const in C, so only a part of a variable is known to change."""
    is_in_variable = array.kind in (CursorKind.REFERENCE, Kind.MEMBER, Kind.SUBSCRIPT)
    return not is_in_variable or bool(clang.is_const(clang.canonical(clang.cursor_type(array))))


def _string_literal_behind(expression: clang.Cursor, kind: int) -> clang.Cursor | None:
    """Also through the names of constants whose type is of that kind, an array or a pointer."""
    while kind in (TypeKind.ARRAY, TypeKind.POINTER):
        expression = unwrapped(expression, _AROUND_A_STRING)
        if expression.kind == CursorKind.STRING_LITERAL:
            return expression
        if expression.kind != CursorKind.REFERENCE:
            break
        variable = clang.definition(expression)
        ctype = clang.canonical(clang.cursor_type(variable))
        if ctype.kind != kind or not clang.is_const(ctype) or clang.is_volatile(ctype):
            break
        expression = clang.initializer(variable)
    return None


def _narrow_string(literal: clang.Cursor, written: clang.Cursor) -> bytes | None:
    """An array can be shorter or longer than the literal that fills it."""
    string = _bytes_of(literal)
    ctype = clang.canonical(clang.cursor_type(written))
    if string is None or ctype.kind != TypeKind.ARRAY:
        return string
    length = clang.element_count(ctype)
    return string[:length].ljust(length - 1, b"\0") if length <= max(MOST_LEAVES, len(string) + 1) else None


def _bytes_of(literal: clang.Cursor) -> bytes | None:
    """Read from what clang prints, since its evaluator stops at the first NUL. None for a wide string."""
    quoted = clang.spelling(literal).removeprefix("u8")
    if not quoted.startswith('"'):
        return None
    return codecs.decode(quoted[1:-1], "unicode_escape").encode("latin-1")
