"""Ada statements that each print one answer, through probes/bindgen_answers.ads.

Ada is typed too strictly for one statement to print any value. So C's answer, `expected`, chooses the
statement's form. If the binding has another kind of type, that does not compile, which is a wrong answer too.
"""

from bindgen.verify.answers import is_floating_point
from bindgen.verify.findings import Entry, Layer
from bindgen.verify.questions import Fact, Question

ANSWERS_PACKAGE = "Standard.Bindgen_Answers"
_LARGEST_SIGNED = 2**127 - 1


def about_data(slot: int, question: Question, layer: Layer, expected: str) -> str:
    """For a constant, a type or a field."""
    name = f"Standard.{question.name_in(layer)}"
    if question.field:
        return _about_field(slot, question.fact, name, question.field_name_in(layer), expected)
    if string := question.string:
        return _call("Pointed_To", slot, f"{name}'Address, {string['offset']}, {string['size']}")
    if question.enum and (enum := layer.name_of(question.enum)):
        # That it is of its enum's type is a fact too.
        return _print_number(slot, f"Standard.{enum}'Enum_Rep ({name})", expected)
    match question.fact:
        case Fact.VALUE:
            return _about_constant(slot, question.entry, name, expected)
        case Fact.EXACT_VALUE:
            # GNAT computes with a named number exactly.
            power = expected.rpartition(" ** ")[2] if " ** " in expected else "0"
            return _call("Scaled", slot, f"{ANSWERS_PACKAGE}.Big ({name} / 2.0 ** ({power})), {power}")
        case Fact.BYTES:
            return _print_bytes(slot, name)
        case Fact.SIZE:
            return _print_number(slot, f"{name}'{_size_attribute(question.entry)} / 8", expected)
        case Fact.ALIGNMENT:
            return _print_number(slot, f"{name}'Alignment", expected)
    raise AssertionError(question)


def _print_bytes(slot: int, name: str) -> str:
    return _call("Bytes", slot, f"{name}'Address, {name}'Size")


def _print_number(slot: int, value: str, expected: str) -> str:
    if is_floating_point(expected):
        return _call("Real", slot, f"Standard.Long_Float ({value})")
    if expected.isdigit() and int(expected) > _LARGEST_SIGNED:
        return _call("Huge", slot, value)
    return _call("Number", slot, value)


def _call(procedure: str, slot: int, arguments: str) -> str:
    return f"{ANSWERS_PACKAGE}.{procedure} ({slot}, {arguments});"


def _size_attribute(entry: Entry) -> str:
    # Ada pads the objects of a type whose alignment exceeds its size; C does not.
    sets_alignment = entry["kind"] == "typedef" and "align" in entry
    return "Size" if sets_alignment else "Object_Size"


def _about_constant(slot: int, entry: Entry, name: str, expected: str) -> str:
    match _form_of(entry):
        case "string":
            return _call("Text", slot, name)
        case "wide string":  # GNAT may pad the object.
            return _call("Bytes", slot, f"{name}'Address, {name}'Length * {8 * entry.get('unit', 4)}")
        case "pointer":
            return _call("Pointer", slot, f"{name}'Address")
        case "enum" | "character":
            return _print_number(slot, f"{name}'Enum_Rep", expected)
        case _:
            return _print_number(slot, name, expected)


def _form_of(entry: Entry) -> str:
    """The manifest gives a constant's form, but not an enumerator's."""
    if "form" in entry:
        return str(entry["form"])
    is_of_anonymous_enum = entry.get("enum", "").endswith("}")  # Such a one is named "enum {FIRST}".
    return "integer" if is_of_anonymous_enum else "enum"


def _about_field(slot: int, fact: Fact, record: str, field: str, expected: str) -> str:
    """`field` has dots if it lies in an anonymous member."""
    component = "Bindgen_Object"
    positions = []
    for step in field.split("."):
        component += f".{step}"
        positions.append(f"{component}'Bit_Position")
    if fact == Fact.BIT_OFFSET:
        value = " + ".join(positions)
    elif fact == Fact.BIT_SIZE:
        value = f"{component}'Size"
    elif is_floating_point(expected):
        value = component
    else:
        value = f"{component}'Enum_Rep"
    storage = "Ones" if fact == Fact.READ_FROM_ONES else "Pattern"
    overlay = f"Bindgen_Object : {record} with Import, Address => {ANSWERS_PACKAGE}.{storage}'Address;"
    return f"declare {overlay} begin {_print_number(slot, value, expected)} end;"
