"""Writes the C of the library. Parameter number k has the name pk."""

from pathlib import Path

from recorder.functions import BY_VALUE_ROLES, COUNT, COUNTING_ROLES, OUTPUT_TEXT, RESULT_BYTE

PRELUDE = Path(__file__).with_name("prelude.h")

# What a buffer whose size is not known here is taken to hold at least.
_FEWEST_BYTES_OF_A_BUFFER = 8


def source(functions):
    # An alias has the symbol of the function that it stands for.
    definitions = {function.symbol: _definition(function) for function in functions}
    return "\n".join([PRELUDE.read_text(), *definitions.values()])


def _definition(function):
    statements = _early_return(function)
    for parameter in function.parameters:
        statements += _check_argument(function, parameter)
    for parameter in function.parameters:
        statements += _fill_output(function, parameter)
    statements += _return(function)

    # With __typeof__, the name follows the type even where that is an array or a pointer to a function.
    parameters = ", ".join(f"__typeof__({each.c_type}) p{each.number}" for each in function.parameters)
    lines = [
        f"#undef {function.symbol}",
        f"__typeof__({function.result_type}) {function.symbol}({parameters or 'void'}) {{",
        *(f"  {statement}" for statement in statements),
        "}",
    ]
    return "\n".join(lines)


def _early_return(function):
    if function.name == "cudaRuntimeGetVersion":  # The bindings ask first.
        return ["if (!recorder_armed) return *p0 = CUDART_VERSION, 0;"]
    if "ErrorString" in function.name and function.result_abi == "*char":
        return ['if (recorder_status) return "as CUDA says";']
    if function.returns_status:
        return ["if (recorder_status) return recorder_status;"]
    return []


def _check_argument(function, parameter):
    name = f"p{parameter.number}"
    byte = parameter.argument_byte
    if parameter.role in COUNTING_ROLES:
        return _check_count(function, parameter)
    if parameter.role in BY_VALUE_ROLES:
        return [f"MADE_OF({name}, {byte});"]
    if parameter.role == "string":
        return [f'EXPECT(!strcmp({name}, "{parameter.argument_text}"));']
    if parameter.role == "arguments":
        return [f"MADE_OF(*(int *){name}[0], {byte});"]
    if parameter.is_input:
        last = parameter.element_count - 1
        return [f"MADE_OF({name}[0], {byte});", f"MADE_OF({name}[{last}], {byte});"]
    return []


def _check_count(function, count):
    value = f"*p{count.number}" if count.role == "filled" else f"p{count.number}"
    match function.counted_by(count)[0].role:
        case "count-then-fill":
            return []  # It is the library that gives this count.
        case "string buffer":
            return [f"EXPECT({value} > {_FEWEST_BYTES_OF_A_BUFFER});"]
        case _:
            return [f"EXPECT({value} == {COUNT});"]


def _fill_output(function, parameter):
    name = f"p{parameter.number}"
    if parameter.role == "filled" and function.counted_by(parameter)[0].role == "count-then-fill":
        return [f"*{name} = {COUNT};"]
    if not parameter.is_output:
        return []
    if parameter.role == "string buffer":
        return [f'strcpy({name}, "{OUTPUT_TEXT}");']
    if parameter.is_text:
        return [f'*{name} = "{OUTPUT_TEXT}";']
    if parameter.enumerator is not None:
        return [f"*{name} = {parameter.enumerator};"]

    size = f"{parameter.element_count} * sizeof *{name}"
    if parameter.abi == "*void":
        size = _FEWEST_BYTES_OF_A_BUFFER
    # It is null in the call that asks only for the count.
    return [f"if ({name}) memset((void *){name}, {parameter.output_byte}, {size});"]


def _return(function):
    if function.returns_status:
        return ["return 0;"]
    if function.result_abi == "void":
        return []
    if function.result_abi == "*char":
        return [f'return "{OUTPUT_TEXT}";']
    return [f"__typeof__({function.result_type}) r;", f"memset(&r, {RESULT_BYTE}, sizeof r);", "return r;"]
