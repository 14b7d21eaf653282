"""Random records, enums, realigned typedefs, macros and by-value signatures, held against the C compiler.

Record number n is the type rn, whose first field is a plain number named `lead`. Its function, echon, copies the
record that it is given to `seen`, and returns it with `lead` raised by all the other arguments.

BINDGEN_EXAMPLES=N tries N headers, and BINDGEN_FRESH_EXAMPLES other ones at each run.
"""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from helpers import ada, assert_agrees_with_c, bind, manifest, python
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

EXAMPLE_COUNT = int(os.environ.get("BINDGEN_EXAMPLES", "3"))

# In each header.
ENUM_COUNT = 4
MACRO_COUNT = 10
TYPEDEF_COUNT = 10
RECORD_COUNT = 16

# On x86-64, for the arguments of a call.
INTEGER_REGISTERS = 6
FLOATING_REGISTERS = 8

# The values in a call.
LEAD = 3
EACH_LEADING_ARGUMENT = 1
LAST_ARGUMENT = 2


def aligned(alignment):
    return f"__attribute__((aligned({alignment})))"


@dataclass(frozen=True)
class Echo:
    """A record, and the function that takes and returns it."""

    number: int
    definition: str
    type_of_lead: str

    leading_types: list[str]
    """Of the arguments before the record. They use up registers, so that it meets each way of being passed."""

    passed_alignment: int | None = None
    """If set, the function takes and returns the record through a typedef with this alignment."""

    attributes: str = ""
    """Of the function."""

    @property
    def record(self):
        return f"r{self.number}"

    @property
    def function(self):
        return f"echo{self.number}"

    @property
    def passed_type(self):
        return f"w{self.number}" if self.passed_alignment else self.record

    @property
    def declarations(self):
        lines = [self.definition]
        if self.passed_alignment:
            lines.append(f"typedef {self.record} {self.passed_type} {aligned(self.passed_alignment)};")
        return [*lines, f"{self.attributes} {self.prototype};"]

    @property
    def prototype(self):
        parameters = [f"{c_type} p{index}" for index, c_type in enumerate(self.leading_types)]
        parameters += [f"{self.passed_type} given", f"{self.record} *seen", "double last"]
        return f"{self.passed_type} {self.function}({', '.join(parameters)})"

    @property
    def returned_lead(self):
        return LEAD + len(self.leading_types) * EACH_LEADING_ARGUMENT + LAST_ARGUMENT


@dataclass(frozen=True)
class Library:
    preamble: list[str]
    echoes: list[Echo]


# Choosing a library. What a list has several times is that much likelier.

BITS_OF_INTEGER = {
    "char": 8,
    "unsigned char": 8,
    "short": 16,
    "int": 32,
    "unsigned": 32,
    "long": 64,
    "unsigned long long": 64,
}
FLOATING_TYPES = ["float", "double"]
INTEGER_TYPES = st.sampled_from(list(BITS_OF_INTEGER))
# A char is no number in Ada or Python.
NUMBER_TYPES = st.sampled_from([name for name in BITS_OF_INTEGER if name != "char"] + 2 * FLOATING_TYPES)

FORMS_OF_FIELD = st.sampled_from(
    4 * ["number"]
    + 2 * ["bit-field", "realigned"]
    + ["array", "unnamed bit-field", "record", "union", "enum", "empty array", "wide"]
)
ALIGNMENTS = st.sampled_from([1, 2, 4, 8, 16, 32])
WIDE_DECLARATORS = st.sampled_from(
    ["__float128 {}[2]", "four_floats {}", "four_floats {}[2]", "_Complex float {}", "__int128 {}"]
)
REALIGNED_DECLARATORS = st.sampled_from(
    [
        "short {}",
        "long {}",
        "float {}",
        "double {}",
        "void *{}",
        "enum e0 {}",
        "float {}[3]",
        "four_floats {}",
        "struct {{ double lead; char tail; }} {}",
        "union {{ int lead; float other[3]; }} {}",
    ]
)
FUNCTION_ATTRIBUTES = st.sampled_from(3 * [""] + ["__attribute__((deprecated))"])
RECORD_KEYWORDS = st.sampled_from(3 * ["struct"] + ["union"])
RECORD_ATTRIBUTES = st.sampled_from(4 * [""] + ["packed", "aligned(16)", "packed, aligned(4)"])
ENUM_ATTRIBUTES = st.sampled_from(["", "__attribute__((packed))"])
ENUM_VALUES = st.one_of(
    st.integers(-3, 70), st.integers(-(2**31), 2**32), st.integers(-(2**63) + 1, 2**63 - 1)
)


def operations_on(operands):
    operators = st.sampled_from(["+", "-", "*", "&", "|", "^", "<", "&&"])
    binary = st.builds("({} {} {})".format, operands, operators, operands)
    cast = st.builds("(({}){})".format, INTEGER_TYPES, operands)
    shift = st.builds("(~{} >> 3)".format, operands)
    return binary | cast | shift


UNSIGNED_LITERALS = st.builds("{}{}".format, st.integers(0, 2**33), st.sampled_from(["u", "UL", "ull"]))
OTHER_OPERANDS = st.sampled_from(["'a'", "017", "sizeof(long)"])
EXPRESSIONS = st.recursive(UNSIGNED_LITERALS | OTHER_OPERANDS, operations_on, max_leaves=4)


@st.composite
def enums(draw, number):
    values = draw(st.lists(ENUM_VALUES, min_size=1, max_size=3))
    enumerators = ", ".join(f"E{number}_{index} = {value}LL" for index, value in enumerate(values))
    return f"enum {draw(ENUM_ATTRIBUTES)} e{number} {{ {enumerators} }};"


@st.composite
def realigned_typedefs(draw, number):
    declarator = draw(REALIGNED_DECLARATORS).format(f"t{number}")
    return f"typedef {declarator} {aligned(draw(ALIGNMENTS))};"


@st.composite
def fields(draw, index, earlier_records):
    integer = draw(INTEGER_TYPES)
    number = draw(NUMBER_TYPES)
    match draw(FORMS_OF_FIELD):
        case "number":
            return f"{number} f{index};"
        case "array":
            length = draw(st.integers(1, 3))
            return f"{number} f{index}[{length}];"
        case "bit-field":
            width = draw(st.integers(1, BITS_OF_INTEGER[integer]))
            return f"{integer} f{index} : {width};"
        case "unnamed bit-field":
            width = draw(st.integers(0, 7))
            return f"{integer} : {width};"
        case "union":
            return f"union {{ {number} u{index}; {integer} v{index}; }};"
        case "enum":
            chosen = draw(st.integers(0, ENUM_COUNT - 1))
            return f"enum e{chosen} f{index};"
        case "realigned":
            chosen = draw(st.integers(0, TYPEDEF_COUNT - 1))
            return f"t{chosen} f{index};"
        case "empty array":
            return f"{number} f{index}[0];"
        case "wide":
            return draw(WIDE_DECLARATORS).format(f"f{index}") + ";"
        case "record" if earlier_records:
            chosen = draw(st.integers(0, earlier_records - 1))
            return f"r{chosen} f{index};"
    return ""


@st.composite
def echoes(draw, number):
    type_of_lead = draw(NUMBER_TYPES)
    members = [f"{type_of_lead} lead;"]
    for index in range(draw(st.integers(0, 4))):
        members.append(draw(fields(index, earlier_records=number)))
    head = f"{draw(RECORD_KEYWORDS)} __attribute__(({draw(RECORD_ATTRIBUTES)}))"

    longs = draw(st.integers(0, INTEGER_REGISTERS))
    doubles = draw(st.sampled_from([0, 1, FLOATING_REGISTERS - 1, FLOATING_REGISTERS]))
    return Echo(
        number=number,
        definition=f"typedef {head} {{ {' '.join(members)} }} r{number};",
        type_of_lead=type_of_lead,
        leading_types=longs * ["long"] + doubles * ["double"],
        passed_alignment=draw(st.none() | st.none() | ALIGNMENTS),
        attributes=draw(FUNCTION_ATTRIBUTES),
    )


@st.composite
def libraries(draw):
    lines = [draw(enums(number)) for number in range(ENUM_COUNT)]
    lines.append("typedef float four_floats __attribute__((vector_size(16)));")
    lines += [draw(realigned_typedefs(number)) for number in range(TYPEDEF_COUNT)]
    lines += [f"#define M{number} {draw(EXPRESSIONS)}" for number in range(MACRO_COUNT)]
    return Library(preamble=lines, echoes=[draw(echoes(number)) for number in range(RECORD_COUNT)])


def on_the_stack(number, members):
    """An echo whose record goes on the stack, with another argument behind it."""
    return Echo(
        number=number,
        definition=f"typedef struct {{ int lead; {members} }} r{number};",
        type_of_lead="int",
        leading_types=INTEGER_REGISTERS * ["long"],
    )


ENDING_IN_UNNAMED_BITS = Library(
    preamble=[],
    echoes=[
        on_the_stack(0, "long f0[3]; unsigned : 2;"),
        on_the_stack(1, "r0 f0;"),
        on_the_stack(2, "int f0[5]; long : 0; long : 64;"),
        on_the_stack(3, "r2 f0; r0 f1;"),
    ],
)


# Writing the C

C_FUNCTION = """\
{prototype} {{
    *seen = given;
    given.lead += {addends};
    return given;
}}
"""


def header_of(library):
    lines = list(library.preamble)
    for echo in library.echoes:
        lines += echo.declarations
    return "\n".join(lines)


def c_function(echo):
    addends = ["last"] + [f"p{index}" for index in range(len(echo.leading_types))]
    return C_FUNCTION.format(prototype=echo.prototype, addends=" + ".join(addends))


# Writing the calls. Each fills a record with a pattern, and compares its fields with those of both copies.
# In a union, raising `lead` changes the other fields of the returned one.

PYTHON_START = """\
import lib

PATTERN = bytes(range(1, 100)) * 2000

def image(record, name):
    value = getattr(record, name)
    if isinstance(value, int | float | bytes):
        return repr(value)
    if hasattr(value, "lead"):
        return repr(value.lead)
    return bytes(value)
"""
PYTHON_CALL = """
given = lib.{echo.record}.from_buffer_copy(PATTERN)
given.lead = {lead}
seen = lib.{echo.record}()
got = lib.{echo.function}({arguments})
assert seen.lead == {lead}, "{echo.function}"
assert got.lead == {echo.returned_lead}, "{echo.function}"
for name in {fields}:
    for copy in [{copies}]:
        assert image(copy, name) == image(given, name), ("{echo.function}", name)
"""

ADA_MAIN = """\
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Extensions;
with lib_h; use lib_h;

procedure Main is
   Pattern : String (1 .. 200_000) := (others => 'A') with Alignment => 64, Volatile;
begin
{calls}
end Main;
"""
ADA_CALL = """\
   declare
      Laid             : {echo.record} with Import, Address => Pattern'Address;
      Given, Seen, Got : aliased {echo.record};
   begin
      Given := Laid;
      Given.lead := {lead};
      Got := {echo.function} ({arguments});
{assertions}
   end;
"""


def fields_after_lead(entry):
    """Without the empty arrays, which hold nothing to compare."""
    return [field for field in entry["fields"] if field["name"] != "lead" and "[0]" not in field["abi"]]


def python_call(echo, entry):
    arguments = [str(EACH_LEADING_ARGUMENT) for _ in echo.leading_types]
    arguments += ["given", "seen", str(LAST_ARGUMENT)]
    return PYTHON_CALL.format(
        echo=echo,
        lead=LEAD,
        arguments=", ".join(arguments),
        fields=[field.get("python", field["name"]) for field in fields_after_lead(entry)],
        copies="seen" if entry["union"] else "seen, got",
    )


def ada_literal(value, c_type):
    return f"{value}.0" if c_type in FLOATING_TYPES else str(value)


def ada_call(echo, entry):
    arguments = [ada_literal(EACH_LEADING_ARGUMENT, c_type) for c_type in echo.leading_types]
    arguments += ["Given", "Seen'Access", ada_literal(LAST_ARGUMENT, "double")]

    lead = ada_literal(LEAD, echo.type_of_lead)
    facts = [f"Seen.lead = {lead}", f"Got.lead = {ada_literal(echo.returned_lead, echo.type_of_lead)}"]
    copies = ["Seen"] if entry["union"] else ["Seen", "Got"]
    for field in fields_after_lead(entry):
        if field["abi"].startswith(("int", "uint", "float")):
            name = field.get("ada", field["name"])
            # The conversion needs no operator of the field's type to be visible.
            facts += [f"Long_Long_Float ({copy}.{name}) = Long_Long_Float (Given.{name})" for copy in copies]

    assertions = "\n".join(f"      pragma Assert ({fact});" for fact in facts)
    return ADA_CALL.format(echo=echo, lead=lead, arguments=", ".join(arguments), assertions=assertions)


@example(ENDING_IN_UNNAMED_BITS)
@settings(
    max_examples=EXAMPLE_COUNT,
    derandomize="BINDGEN_FRESH_EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(libraries())
def test_both_languages_agree_with_c(library):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        out = bind(folder, header_of(library), "\n".join(map(c_function, library.echoes)))
        assert_agrees_with_c(out)

        records = {
            entry["name"]: entry for entry in manifest(out)["declarations"] if entry["kind"] == "record"
        }
        python_calls = [python_call(echo, records[echo.record]) for echo in library.echoes]
        python(out, PYTHON_START + "".join(python_calls))
        ada_calls = [ada_call(echo, records[echo.record]) for echo in library.echoes]
        ada(out, folder, ADA_MAIN.format(calls="\n".join(ada_calls)))
