"""Asks the C compiler. The macros that its statements use are in probes/probe.h."""

from bindgen.support.errors import JobError
from bindgen.support.programs import run_program
from bindgen.verify.answers import UNKNOWABLE, Answers, parse_answers
from bindgen.verify.c_types import REJECTS_HEADERS, CDeclarations, spelling_of
from bindgen.verify.described import Member, Record, Type
from bindgen.verify.findings import Entry
from bindgen.verify.questions import Fact, Question
from bindgen.verify.subject import Subject
from bindgen.verify.toolchain import (
    LINK_SWITCHES,
    PROBES,
    Line,
    compile_probes,
    in_chunks,
    reason_for_failure,
)

_STATEMENTS_IN_FUNCTION = 500
_FRACTION_BITS = 112
_EXPONENT_BITS = 15
_EXPONENT_BIAS = 16383


def ask_c(subject: Subject, questions: list[Question], in_c: CDeclarations) -> Answers:
    from_descriptions = {}
    with_macros: list[Line] = []
    without_macros: list[Line] = []
    for number, question in enumerate(questions):
        if question.index in in_c.inside_prototypes:
            from_descriptions[number] = UNKNOWABLE
        elif answer := _about_bit_field(question, in_c):
            from_descriptions[number] = answer
        else:
            lines = with_macros if subject.is_written_as_macro(question.entry) else without_macros
            lines.append(Line(_statement(number, question), number))

    folder = subject.folder("c")
    rejected = compile_probes(
        folder,
        sources={"facts.c": _program(subject, with_macros, without_macros)},
        commands=[
            [*subject.gcc(), "-fno-pie", "-c", "facts.c"],
            subject.tools.dropping_constructors("facts.o"),
            [*subject.gcc(), "facts.o", *LINK_SWITCHES, "-o", "facts"],
        ],
        failure_means=REJECTS_HEADERS,
    )
    for number in rejected:
        entry = questions[number].entry
        if entry["kind"] == "enumerator" and entry["name"] in in_c.enumerators:
            rejected[number] = str(in_c.enumerators[entry["name"]])  # It is declared inside a prototype.
    done = run_program(subject.tools.command_for(folder / "facts"), check=False)
    if done.returncode != 0:
        raise JobError(
            f"the C program that prints the headers' values has failed:\n{reason_for_failure(done)}"
        )
    answers = parse_answers(done.stdout)
    for number, answer in answers.items():
        if questions[number].fact == Fact.EXACT_VALUE:
            answers[number] = _exact_value(bytes(map(int, answer.split())))
    return answers | from_descriptions | rejected


def _program(subject: Subject, with_macros: list[Line], without_macros: list[Line]) -> list[Line]:
    lines = [Line(f'#include "{PROBES / "probe.h"}"'), *subject.includes()]
    functions: list[str] = []

    def add_functions(statements: list[Line]) -> None:
        for chunk in in_chunks(statements, _STATEMENTS_IN_FUNCTION):
            name = f"bindgen_part{len(functions)}"
            functions.append(name)
            lines.extend([Line(f"static void {name}(void) {{"), *chunk, Line("}")])

    add_functions(with_macros)
    lines += subject.unhiding()
    add_functions(without_macros)
    calls = " ".join(f"{name}();" for name in functions)
    lines += [Line("#undef main"), Line(f"int main(void) {{ bindgen_start(); {calls} return 0; }}")]
    return lines


def _exact_value(quadruple: bytes) -> str:
    """From the bytes of a `_Float128`, which holds every long double."""
    bits = int.from_bytes(quadruple, "little")
    sign_and_exponent, significand = divmod(bits, 1 << _FRACTION_BITS)
    is_negative, exponent = divmod(sign_and_exponent, 1 << _EXPONENT_BITS)
    if exponent:
        significand += 1 << _FRACTION_BITS
    lacking_bits = _FRACTION_BITS + 1 - significand.bit_length()
    power = max(exponent, 1) - _EXPONENT_BIAS - _FRACTION_BITS - lacking_bits
    return f"{'-' if is_negative else ''}{significand << lacking_bits} * 2 ** {power}"


def _about_bit_field(question: Question, in_c: CDeclarations) -> str | None:
    """It has no address and no size in C. Reading a pattern confirms what gcc's description says of it."""
    if question.field is None or question.reads_field:
        return None
    member = (
        _member_of(in_c.types.get(question.index), question.field["name"])
        if "width" in question.field
        else None
    )
    if not member or not member.bit_width:
        return None
    return str(member.bit_offset if question.fact == Fact.BIT_OFFSET else member.bit_width)


def _member_of(record: Type | None, name: str) -> Member | None:
    """Also through anonymous members."""
    for member in record.members if isinstance(record, Record) else ():
        if member.name == name:
            return member
        if not member.name and (inner := _member_of(member.type, name)):
            return inner._replace(bit_offset=member.bit_offset + inner.bit_offset)
    return None


def _statement(number: int, question: Question) -> str:
    entry = question.entry
    name = entry.get("c", entry["name"])
    if question.field:
        return _about_field(number, question.fact, entry["c"], question.field["name"])
    if question.fact in (Fact.BYTES, Fact.STRING):
        return _about_object(number, question)
    match question.fact:
        case Fact.VALUE:
            return _about_constant(number, entry)
        case Fact.EXACT_VALUE:
            return f"BINDGEN_QUADRUPLE({number}, {name});"
        case Fact.SIZE:
            return _print_number(number, f"sizeof({spelling_of(entry)})")
        case Fact.ALIGNMENT:
            return _print_number(number, f"__alignof__({spelling_of(entry)})")
    raise AssertionError(question)


def _print_number(number: int, expression: str) -> str:
    return f"BINDGEN_NUMBER({number}, {expression});"


def _about_object(number: int, question: Question) -> str:
    value = question.entry["c"]
    copying = ""
    if question.entry["form"] != "array":  # Only an array is sure to have an address, and has no copy.
        copying = f"__typeof__({value}) bindgen_copy = {value};"
        value = "bindgen_copy"
    if string := question.string:
        return f"{{ {copying} BINDGEN_POINTED_TO({number}, {value}, {string['offset']}, {string['size']}); }}"
    return f"{{ {copying} bindgen_bytes({number}, &({value}), sizeof({value})); }}"


def _about_constant(number: int, constant: Entry) -> str:
    name = constant.get("c") or constant["name"]
    match constant.get("form"):
        case "string":  # It may be cast to any pointer, also to one of an incomplete type.
            return f"BINDGEN_STRING({number}, {name}, 1, {len(constant['value'])});"
        case "wide string":
            return f"BINDGEN_STRING({number}, {name}, sizeof *({name}), {len(constant['value'])});"
        case "pointer":
            return _print_number(number, f"(bindgen_word)({name})")
        case _:
            return _print_number(number, name)


def _about_field(number: int, fact: Fact, record: str, name: str) -> str:
    match fact:
        case Fact.READ_FROM_PATTERN:
            return _print_number(number, f"(({record} *)bindgen_pattern)->{name}")
        case Fact.READ_FROM_ONES:
            return _print_number(number, f"(({record} *)bindgen_ones)->{name}")
        case Fact.BIT_SIZE:
            return _print_number(number, f"8 * sizeof((({record} *)0)->{name})")
        case Fact.BIT_OFFSET:
            return _print_number(number, f"8 * __builtin_offsetof({record}, {name})")
    raise AssertionError(fact)
