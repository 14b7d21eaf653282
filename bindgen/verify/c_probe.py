"""Asks the C compiler. The macros that its statements use are in probes/probe.h."""

from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.verify.answers import VOID, Answers, parameter_count
from bindgen.verify.questions import Entry, Fact, Question
from bindgen.verify.toolchain import (
    LINK_SWITCHES,
    PROBES,
    Line,
    Toolchain,
    compile_probes,
    in_chunks,
    symbol_constant,
    symbols_in,
)

_STATEMENTS_IN_FUNCTION = 500


def ask_c(questions: list[Question], sources: Sources, tools: Toolchain, folder: Path) -> Answers:
    includes = [
        Line(f'#include "{header}"')
        for header in (*sources.forced_includes, *sources.entries, PROBES / "probe.h")
    ]
    gcc = [tools.gcc(), *sources.gcc_arguments(), "-w", "-ftrack-macro-expansion=0", "-fno-pie"]
    rejected = compile_probes(
        folder,
        sources={
            "facts.c": includes + _program(questions),
            "symbols.c": includes + _symbol_constants(questions),
        },
        commands=[
            [*gcc, "facts.c", *LINK_SWITCHES, "-o", "facts"],
            [*gcc, "-S", "symbols.c"],
        ],
        failure_means="the C compiler rejects the headers",
    )
    return tools.answers_of(folder / "facts") | symbols_in(folder / "symbols.s") | rejected


def _symbol_constants(questions: list[Question]) -> list[Line]:
    lines = []
    for number, question in enumerate(questions):
        if question.fact == Fact.SYMBOL:
            name = question.entry["name"]
            lines.append(Line(f"void *const {symbol_constant(number)} = (void *)&{name};", number))
    return lines


def _program(questions: list[Question]) -> list[Line]:
    about_records = []
    about_others = []
    for number, question in enumerate(questions):
        if question.fact == Fact.SYMBOL:
            continue
        line = Line(_statement(number, question), number)
        if question.entry["kind"] == "record":
            about_records.append(line)
        else:
            about_others.append(line)

    lines: list[Line] = []
    functions: list[str] = []

    def add_functions(statements: list[Line]) -> None:
        for chunk in in_chunks(statements, _STATEMENTS_IN_FUNCTION):
            name = f"bindgen_part{len(functions)}"
            functions.append(name)
            lines.extend([Line(f"static void {name}(void) {{"), *chunk, Line("}")])

    # A later macro may have a field's name. So records come last, when no macro is needed any more.
    add_functions(about_others)
    lines += _undefining_field_names(questions)
    add_functions(about_records)
    calls = " ".join(f"{name}();" for name in functions)
    lines.append(Line(f"int main(void) {{ bindgen_start(); {calls} return 0; }}"))
    return lines


def _undefining_field_names(questions: list[Question]) -> list[Line]:
    names = {question.field["name"] for question in questions if question.field}
    names.discard("defined")  # The preprocessor's own word, which it refuses to undefine.
    return [Line(f"#undef {name}") for name in sorted(names)]


def _statement(number: int, question: Question) -> str:
    entry = question.entry
    if question.field:
        return _about_field(number, question.fact, _type_of(entry), question.field)
    if question.passed:
        return _about_passed(number, question.fact, question.passed)
    match question.fact:
        case Fact.VALUE:
            return _about_constant(number, entry)
        case Fact.PARAMETER_COUNT:
            return _about_prototype(number, entry)
        case Fact.KIND:
            return f"BINDGEN_TEXT({number}, BINDGEN_KIND(BINDGEN_OBJECT({_type_of(entry)})));"
        case Fact.SIZE:
            return _print_number(number, f"sizeof({_type_of(entry)})")
        case Fact.ALIGNMENT:
            return _print_number(number, f"__alignof__({_type_of(entry)})")
    raise AssertionError(question)


def _type_of(entry: Entry) -> str:
    if entry["kind"] in ("record", "enum"):
        return str(entry["c"])
    return f"__typeof__({entry['name']})"


def _print_number(number: int, expression: str) -> str:
    return f"BINDGEN_NUMBER({number}, {expression});"


def _about_constant(number: int, constant: Entry) -> str:
    name = constant["name"]
    match constant.get("form"):
        case "string":
            return f"BINDGEN_STRING({number}, {name});"
        case "pointer":
            return _print_number(number, f"(unsigned long)({name})")
        case "long double":  # What a double loses of it.
            return _print_number(number, f"(double)(({name}) - (double)({name}))")
        case _:
            return _print_number(number, name)


def _about_field(number: int, fact: Fact, record: str, field: Entry) -> str:
    name = field["name"]
    is_bit_field = "width" in field
    match fact:
        case Fact.READ_FROM_PATTERN:
            return _print_number(number, f"(({record} *)bindgen_pattern)->{name}")
        case Fact.READ_FROM_ONES:
            return _print_number(number, f"(({record} *)bindgen_ones)->{name}")
        case Fact.BIT_SIZE if is_bit_field:
            return f"BINDGEN_BITS({number}, {record}, {name}, bindgen_count);"
        case Fact.BIT_SIZE:
            return _print_number(number, f"8 * sizeof(BINDGEN_OBJECT({record}).{name})")
        case Fact.BIT_OFFSET if is_bit_field:
            return f"BINDGEN_BITS({number}, {record}, {name}, bindgen_first);"
        case Fact.BIT_OFFSET:
            return _print_number(number, f"8 * __builtin_offsetof({record}, {name})")
    raise AssertionError(fact)


def _about_prototype(number: int, function: Entry) -> str:
    """C cannot list a function's parameters, but it can confirm a list, and then describe each."""
    variadic = function.get("variadic", False)
    params = [f"__typeof__({param['type']})" for param in function["params"]]
    count = parameter_count(len(params), variadic)
    if variadic:
        params.append("...")
    param_list = ", ".join(params) or "void"
    claimed = f"__typeof__({function['result']['type']}) ({param_list})"
    is_as_claimed = f"__builtin_types_compatible_p(__typeof__({function['name']}), {claimed})"
    return f'BINDGEN_TEXT({number}, {is_as_claimed} ? "{count}" : "another prototype than the manifest\'s");'


def _about_passed(number: int, fact: Fact, passed: Entry) -> str:
    ctype = passed["type"]
    if passed["abi"] == "void":
        is_void = f"__builtin_types_compatible_p({ctype}, void)"
        return f'BINDGEN_TEXT({number}, {is_void} ? "{VOID}" : "a value");'
    if fact == Fact.TARGET_TYPE:
        return f"BINDGEN_SHAPE({number}, *BINDGEN_OBJECT({ctype}));"
    return f"BINDGEN_SHAPE({number}, BINDGEN_OBJECT({ctype}));"
