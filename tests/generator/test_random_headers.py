"""Random records, enums, macros and by-value signatures, held against the C compiler."""

import os
import tempfile
from pathlib import Path

from helpers import ada, bind, bindgen, manifest, python
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

BITS = {
    "char": 8,
    "unsigned char": 8,
    "short": 16,
    "int": 32,
    "unsigned": 32,
    "long": 64,
    "unsigned long long": 64,
}
NUMBERS = [*(name for name in BITS if name != "char"), "float", "float", "double", "double"]
ATTRIBUTES = ["", "", "", "", "packed", "aligned(16)", "packed, aligned(4)"]
INTEGERS = st.one_of(st.integers(-3, 70), st.integers(-(2**31), 2**32), st.integers(-(2**63) + 1, 2**63 - 1))
EXPRESSIONS = st.recursive(
    st.builds("{}{}".format, st.integers(0, 2**33), st.sampled_from(["u", "UL", "ull"]))
    | st.sampled_from(["'a'", "017", "sizeof(long)"]),
    lambda inner: (
        st.builds(
            "({} {} {})".format, inner, st.sampled_from(["+", "-", "*", "&", "|", "^", "<", "&&"]), inner
        )
        | st.builds("(({}){})".format, st.sampled_from(list(BITS)), inner)
        | st.builds("(~{} >> 3)".format, inner)
    ),
    max_leaves=4,
)


@st.composite
def records(draw, number):
    """C text, and the type of the first field, which is a plain number named `lead`."""
    lead = draw(st.sampled_from(NUMBERS))
    fields = [f"{lead} lead;"]
    for index in range(draw(st.integers(0, 4))):
        form, base = draw(st.sampled_from("nnnnabbzrue")), draw(st.sampled_from(list(BITS)))
        plain = draw(st.sampled_from(NUMBERS))
        choices = {
            "n": f"{plain} f{index};",
            "a": f"{plain} f{index}[{draw(st.integers(1, 3))}];",
            "b": f"{base} f{index} : {draw(st.integers(1, BITS[base]))};",
            "z": f"{base} : {draw(st.integers(0, 7))};",
            "r": f"r{draw(st.integers(0, number - 1))} f{index};" if number else "",
            "u": f"union {{ {plain} u{index}; {base} v{index}; }};",
            "e": f"enum e{draw(st.integers(0, 3))} f{index};",
        }
        fields.append(choices[form])
    keyword, attribute = draw(st.sampled_from(["struct"] * 3 + ["union"])), draw(st.sampled_from(ATTRIBUTES))
    return f"typedef {keyword} __attribute__(({attribute})) {{ {' '.join(fields)} }} r{number};", lead


@st.composite
def libraries(draw):
    lines, functions = [], []
    for number in range(4):
        values = ", ".join(
            f"E{number}_{i} = {value}LL"
            for i, value in enumerate(draw(st.lists(INTEGERS, min_size=1, max_size=3)))
        )
        lines.append(
            f"enum {draw(st.sampled_from(['', '__attribute__((packed))']))} e{number} {{ {values} }};"
        )
    lines += (f"#define M{number} {draw(EXPRESSIONS)}" for number in range(10))
    for number in range(16):
        text, lead = draw(records(number))
        # Leading arguments use up registers, so that the record meets each way of being passed.
        before = ["long"] * draw(st.integers(0, 6)) + ["double"] * draw(st.sampled_from([0, 1, 7, 8]))
        params = ", ".join(
            [
                *(f"{kind} p{i}" for i, kind in enumerate(before)),
                f"r{number} given",
                f"r{number} *seen",
                "double last",
            ]
        )
        lines += [text, f"r{number} echo{number}({params});"]
        functions.append((number, lead, before, params))
    return "\n".join(lines), functions


# Each function hands on the record that it got, and returns it with `lead` raised by all other arguments.
def _source(functions):
    bodies = (
        f"r{n} echo{n}({params}) {{ *seen = given; given.lead += last{''.join(f' + p{i}' for i in range(len(before)))}; return given; }}"
        for n, _, before, params in functions
    )
    return "\n".join(bodies)


def _python_call(number, before, entry):
    fields = [field.get("python", field["name"]) for field in entry["fields"] if field["name"] != "lead"]
    return f"""
given = m.r{number}.from_buffer_copy(bytes(range(1, 100)) * 2000); given.lead = 3; seen = m.r{number}()
got = m.echo{number}({"1, " * len(before)}given, seen, 2)
assert (seen.lead, got.lead) == (3, {5 + len(before)}), {number}
for name in {fields}:
    assert raw(given, name) == raw(seen, name) and ({entry["union"]} or raw(given, name) == raw(got, name)), ({number}, name)
"""


def _ada_call(number, lead, before, entry):
    point = ".0" * (lead in ("float", "double"))
    ones = "".join("1, " if kind == "long" else "1.0, " for kind in before)
    numbers = [
        f.get("ada", f["name"]) for f in entry["fields"] if f["abi"][0] in "iuf" and f["name"] != "lead"
    ]
    copies = ["Seen"] + ["Got"] * (not entry["union"])
    same = "".join(
        f" and Long_Long_Float ({copy}.{name}) = Long_Long_Float (Given.{name})"
        for name in numbers
        for copy in copies
    )
    return f"""declare Laid : r{number} with Import, Address => Pattern'Address; Given, Seen, Got : aliased r{number};
        begin Given := Laid; Given.lead := 3{point}; Got := echo{number} ({ones}Given, Seen'Access, 2.0);
        pragma Assert (Seen.lead = 3{point} and Got.lead = {5 + len(before)}{point}{same}); end;"""


def _library_of(*bodies):
    """A fixed case: each record goes on the stack, with other arguments behind it."""
    before = ["long"] * 6
    lines, functions = [], []
    for n, body in enumerate(bodies):
        params = f"{''.join(f'long p{i}, ' for i in range(6))}r{n} given, r{n} *seen, double last"
        lines.append(f"typedef struct {{ int lead; {body} }} r{n}; r{n} echo{n}({params});")
        functions.append((n, "int", before, params))
    return "\n".join(lines), functions


@example(
    _library_of("long f0[3]; unsigned : 2;", "r0 f0;", "int f0[5]; long : 0; long : 64;", "r2 f0; r0 f1;")
)
@settings(
    max_examples=int(os.environ.get("BINDGEN_EXAMPLES", "6")), derandomize=True, database=None, deadline=None,
    phases=[Phase.generate], suppress_health_check=list(HealthCheck),
)  # fmt: skip
@given(libraries())
def test_both_languages_agree_with_c(library):
    header, functions = library
    with tempfile.TemporaryDirectory() as scratch:
        out = bind(Path(scratch), header, _source(functions))
        assert bindgen("verify", out).stdout.startswith("0 mismatches")
        found = {entry["name"]: entry for entry in manifest(out)["declarations"] if entry["kind"] == "record"}
        script = """import lib as m
def raw(record, name):
    value = getattr(record, name)
    return repr(value if isinstance(value, int | float | bytes) else value.lead if hasattr(value, "lead") else list(value))
"""
        python(
            out, script + "".join(_python_call(n, before, found[f"r{n}"]) for n, _, before, _ in functions)
        )
        calls = "\n".join(_ada_call(n, lead, before, found[f"r{n}"]) for n, lead, before, _ in functions)
        pattern = "Pattern : String (1 .. 200_000) := (others => 'A') with Alignment => 64, Volatile;"
        context = "with Interfaces.C.Extensions, lib_h; use Interfaces.C, lib_h;"
        ada(out, Path(scratch), f"{context}\nprocedure Main is {pattern} begin\n{calls}\nend;")
