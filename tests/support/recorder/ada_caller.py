"""Writes the Ada program that calls every function. Parameter number k is Pk, and the result is R."""

from pathlib import Path
from string import Template

from random_kernels.text import block, indented, subprogram_body

from recorder.ada_specs import read_specs
from recorder.functions import FIRST_ARGUMENT_BYTE

MAIN = Path(__file__).with_name("main.adb.in")

# In the order of the outputs, the C function's own result comes before parameter number 0.
_OWN_RESULT = -1


def source(functions, folder_of_specs):
    specs = read_specs(folder_of_specs)
    procedures = []
    calls = []
    for number, function in enumerate(functions):
        procedures += subprogram_body(f"procedure Call_{number}", [], ["Reset;", *_call(function, specs)])
        calls.append(f"Call_{number};")
    return Template(MAIN.read_text()).substitute(
        first_argument_byte=FIRST_ARGUMENT_BYTE,
        procedures="\n".join(indented(procedures)),
        calls="\n".join(indented(calls)),
    )


def _call(function, specs):
    """A block that calls the function, and prints its line."""
    profile = specs.profiles[function.idiomatic_ada]
    visible = [each for each in function.parameters if not _is_hidden(function, each)]

    declarations = []
    actuals = []
    output_objects = {}  # By the parameter's number.
    # The profile may be longer, by the Capacity of a string buffer, which has a default.
    for parameter, ada_type in zip(visible, profile.parameter_types, strict=False):
        declarations += _declare(parameter, ada_type)
        actuals.append(_actual(parameter, ada_type))
        if parameter.is_output:
            output_objects[parameter.number] = f"P{parameter.number}"

    call = function.idiomatic_ada
    if actuals:
        call += f" ({', '.join(actuals)})"

    statements = []
    if profile.result_type:
        declarations.append(f"R : aliased constant {profile.result_type} := {call};")
        output_objects |= _parts_of_result(function, profile.result_type, specs)
    else:
        statements.append(f"{call};")
        assert not any(each.is_returned for each in function.parameters), function.name

    first_bytes = "".join(f" & Byte ({output_objects[number]}'Address)" for number in sorted(output_objects))
    statements.append(f'Put_Line ("{function.name}"{first_bytes});')
    return block(declarations, statements)


def _is_hidden(function, parameter):
    """Whether the wrapper has no parameter for it."""
    if parameter.role == "filled":
        return function.counted_by(parameter)[0].is_returned
    return parameter.is_returned or parameter.role == "length"


def _declare(parameter, ada_type):
    if parameter.role in ("string", "arguments"):
        return []
    subtype = ada_type.removeprefix("access constant ")
    if parameter.role == "array":
        subtype += f" (1 .. {parameter.element_count})"
    return [f"P{parameter.number} : aliased {subtype} with Import, Address => Slot ({parameter.number});"]


def _actual(parameter, ada_type):
    if parameter.role == "string":
        return f'"{parameter.argument_text}"'
    if parameter.role == "arguments":
        return f"(1 => Slot ({parameter.number}))"
    if ada_type.startswith("access "):
        return f"P{parameter.number}'Access"
    return f"P{parameter.number}"


def _parts_of_result(function, result_type, specs):
    """The object in which each returned output arrives, by the parameter's number."""
    returned = [each.number for each in function.parameters if each.is_returned]
    if not returned:
        return {_OWN_RESULT: "R"}
    if len(returned) == 1:
        return {returned[0]: "R"}
    components = specs.components_of_results[result_type]
    return {number: f"R.{component}" for number, component in zip(returned, components, strict=True)}
