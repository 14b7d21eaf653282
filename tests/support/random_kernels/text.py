"""Ada as lists of lines."""


def indented(lines):
    return [f"   {line}" if line else "" for line in lines]


def if_statement(condition, then_lines, else_lines=()):
    lines = [f"if {condition} then", *indented(then_lines)]
    if else_lines:
        lines += ["else", *indented(else_lines)]
    return [*lines, "end if;"]


def loop_statement(scheme, body):
    return [f"{scheme} loop".lstrip(), *indented(body), "end loop;"]


def block(declarations, body):
    return ["declare", *indented(declarations), "begin", *indented(body), "end;"]


def subprogram_body(profile, declarations, body):
    _function_or_procedure, name, *_ = profile.split()
    return [f"{profile} is", *indented(declarations), "begin", *indented(body), f"end {name};", ""]


def package(context, heading, lines):
    name = heading.split()[-1]
    return [*context, "", f"{heading} is", *indented(lines), f"end {name};"]


def selection_by_kernel(profile, statements):
    """A subprogram that runs one of the statements: that for the number in its parameter `Kernel`."""
    cases = [f"when {number} => {statement}" for number, statement in statements.items()]
    cases.append("when others => raise Program_Error;")
    return subprogram_body(profile, [], ["case Kernel is", *indented(cases), "end case;"])
