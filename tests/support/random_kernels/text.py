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
    name = profile.split()[1]
    return [f"{profile} is", *indented(declarations), "begin", *indented(body), f"end {name};", ""]
