"""Asks the C compiler."""

from pathlib import Path

from bindgen.verify.questions import Question
from bindgen.verify.toolchain import Answers, Line, Toolchain, compile_probes, symbols_in

PROBES = Path(__file__).parent / "probes"
_CHUNK = 500


def ask_c(
    asked: list[Question], headers: list[Path], switches: list[str], tools: Toolchain, folder: Path
) -> Answers:
    includes: list[Line] = [(None, f'#include "{header}"') for header in (*headers, PROBES / "probe.h")]
    symbols: list[Line] = [
        (number, f"void *const bindgen_symbol_{number} = (void *)&{question.entry['name']};")
        for number, question in enumerate(asked)
        if question.what == "symbol"
    ]
    statements = [
        (n, q.entry["kind"] == "record", _statement(n, q)) for n, q in enumerate(asked) if q.what != "symbol"
    ]
    lines, calls = list(includes), list[str]()
    for of_records in (False, True):
        chosen: list[Line] = [
            (number, text) for number, is_record, text in statements if is_record == of_records
        ]
        if of_records:  # A later macro may have a field's name.
            lines += [
                (None, f"#undef {name}")
                for name in {q.part["name"] for q in asked if q.part and "bit" in q.part} - {"defined"}
            ]
        for start in range(0, len(chosen), _CHUNK):
            calls.append(f"bindgen_part{len(calls)}")
            lines += [
                (None, f"static void {calls[-1]}(void) {{"),
                *chosen[start : start + _CHUNK],
                (None, "}"),
            ]
    lines.append(
        (None, f"int main(void) {{ bindgen_start(); {' '.join(f'{call}();' for call in calls)} return 0; }}")
    )
    gcc = [tools.gcc(), "-std=gnu17", "-w", "-ftrack-macro-expansion=0", "-fno-pie", *switches]
    link = ["-no-pie", "-Wl,--unresolved-symbols=ignore-all"]
    rejected = compile_probes(
        folder,
        {"facts.c": lines, "symbols.c": includes + symbols},
        [[*gcc, "facts.c", *link, "-o", "facts"], [*gcc, "-S", "symbols.c"]],
        lambda errors: f"the C compiler rejects the headers:\n{errors}",
    )
    return tools.answers_of(folder / "facts") | symbols_in(folder / "symbols.s") | rejected


def _statement(number: int, question: Question) -> str:
    what, entry, part, _ = question
    name = entry["name"]
    if entry["kind"] == "function":
        return _about_function(number, question)
    if what == "value":
        form = entry.get("form")
        if form == "long double":
            return f"BINDGEN_NUMBER({number}, (double)(({name}) - (double)({name})));"
        value = f"(unsigned long)({name})" if form == "pointer" else name
        return f"BINDGEN_{'STRING' if form == 'string' else 'NUMBER'}({number}, {value});"
    ctype = entry["c"] if entry["kind"] in ("record", "enum") else f"__typeof__({name})"
    if part is None:
        if what == "kind":
            return f"BINDGEN_TEXT({number}, BINDGEN_KIND(BINDGEN_OBJECT({ctype})));"
        return f"BINDGEN_NUMBER({number}, {'sizeof' if what == 'size' else '__alignof__'}({ctype}));"
    field = part["name"]
    if what.startswith("value"):
        storage = "bindgen_ones" if what.endswith("ones") else "bindgen_pattern"
        return f"BINDGEN_NUMBER({number}, (({ctype} *){storage})->{field});"
    if "width" in part:
        return f"BINDGEN_BITS({number}, {ctype}, {field}, {int(what == 'bit size')});"
    if what == "bit size":
        return f"BINDGEN_NUMBER({number}, 8 * sizeof(BINDGEN_OBJECT({ctype}).{field}));"
    return f"BINDGEN_NUMBER({number}, 8 * __builtin_offsetof({ctype}, {field}));"


def _about_function(number: int, question: Question) -> str:
    """C cannot list a function's parameters, but it can confirm a list, and then describe each."""
    what, entry, part, _ = question
    if part is None:
        params = [f"__typeof__({param['type']})" for param in entry["params"]] + ["..."] * entry.get(
            "variadic", False
        )
        claimed = f"__typeof__({entry['result']['type']}) ({', '.join(params) or 'void'})"
        count = f"{len(entry['params'])}{'...' * entry.get('variadic', False)}"
        same = f"__builtin_types_compatible_p(__typeof__({entry['name']}), {claimed})"
        return f'BINDGEN_TEXT({number}, {same} ? "{count}" : "another prototype than the manifest\'s");'
    if part["abi"] == "void":
        same = f"__builtin_types_compatible_p({part['type']}, void)"
        return f'BINDGEN_TEXT({number}, {same} ? "void" : "a value");'
    return f"BINDGEN_SHAPE({number}, {'*' * (what == 'target type')}BINDGEN_OBJECT({part['type']}));"
