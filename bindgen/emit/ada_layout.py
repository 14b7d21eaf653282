"""Line breaking for Ada, in the manner of GNAT's own sources."""

import re
import textwrap

from bindgen.plan.ada.items import Call, Item, Parameter

WIDTH = 79


def profile(head: str, params: list[Parameter], result: str | None, indent: int, tail: str = "") -> str:
    """`head (params) return result`, for a line that already has its indentation."""
    returns = f" return {result}" if result else ""
    line = f"{head} ({'; '.join([f'{p.name} : {p.type}' for p in params])})" if params else head
    if indent + len(line) + len(returns) + len(tail) <= WIDTH:
        return line + returns + tail
    margin = " " * indent
    if params:
        widest = max(len(param.name) for param in params)
        lines = [f"{param.name:{widest}} : {param.type}" for param in params]
        line = f"{head}\n{margin}  (" + f";\n{margin}   ".join(lines) + ")"
        if indent + len(lines[-1]) + len(returns) + len(tail) + 4 <= WIDTH:
            return line + returns + tail
    return f"{line}\n{margin}  {returns}{tail}" if result else line + tail


def aspects(item: Item, indent: int) -> str:
    """GNAT takes Obsolescent only as the first aspect. With no others, the template has a pragma."""
    if not item.aspects:
        return ""
    listed = ["Obsolescent"] * item.deprecated + item.aspects
    margin, line = " " * indent, ", ".join(listed)
    return f"\n{margin}with " + (
        line if indent + len(line) + 6 <= WIDTH else f",\n{margin}     ".join(listed)
    )


def call(statement: Call, indent: int) -> str:
    head, margin = statement.before + statement.name, " " * indent
    line = ", ".join(statement.arguments)
    if not line:
        return f"{head};"
    if indent + len(head) + len(line) + 4 <= WIDTH:
        return f"{head} ({line});"
    fits = indent + len(line) + 5 <= WIDTH
    return f"{head}\n{margin}  (" + (line if fits else f",\n{margin}   ".join(statement.arguments)) + ");"


def assigned(head: str, operator: str, value: str, indent: int) -> str:
    fits = indent + len(head) + len(operator) + len(value) + 3 <= WIDTH
    return f"{head} {operator} {value}" if fits else f"{head} {operator}\n{' ' * indent}  {value}"


def comment(text: str, indent: int) -> str:
    """Only printable ASCII, since GNAT ends a line, and with it a comment, at several other characters."""
    plain = re.sub(r"[^ -~\n]", lambda c: " " if c[0].isspace() else f"<U+{ord(c[0]):04X}>", text)
    lines = [part for line in plain.split("\n") for part in textwrap.wrap(line, WIDTH - indent - 4) or [""]]
    return "".join(f"\n{' ' * indent}--  {line}".rstrip() for line in lines)
