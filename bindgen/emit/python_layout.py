"""Line breaking for Python, in the manner of ruff's formatter."""

import itertools
import re

WIDTH = 88
_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[][(),]| for ')


def wrapped(line: str, indent: int = 0) -> str:
    """One element to a line in the last bracket, for a line that is too long."""
    margin = " " * indent
    if indent + len(line) <= WIDTH:
        return margin + line
    extra = len(line) - len(line.lstrip())
    depth, cuts, last, is_list = 0, [0], None, True
    for token in _TOKEN.finditer(line):
        text, at = token[0], token.start()
        if text in "([":
            depth += 1
            if depth == 1:
                cuts, is_list = [at], True
        elif text in ")]":
            depth -= 1
            is_subscript = depth == 0 and text == "]" and line[cuts[0] - 1 : cuts[0]].strip()
            if depth == 0 and at > cuts[0] + 1 and not is_subscript:
                last = ([*cuts, at], is_list)
        elif depth == 1 and text == ",":
            cuts.append(at)
        elif depth == 1 and text == " for ":
            is_list = False
    if not last:
        return margin + line
    cuts, is_list = last
    inner = indent + extra + 4
    if is_list:
        parts = [wrapped(f"{line[a + 1 : b].strip()},", inner) for a, b in itertools.pairwise(cuts)]
    else:
        parts = [" " * inner + line[cuts[0] + 1 : cuts[-1]]]
    return "\n".join([margin + line[: cuts[0] + 1], *parts, " " * (inner - 4) + line[cuts[-1] :]])


def docstring(text: str, indent: int) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    escaped = re.sub(r"[^ -~\n]", lambda c: c[0].encode("unicode_escape").decode(), escaped)
    margin = " " * indent
    lines = [f"{margin}{line}".rstrip() for line in escaped.split("\n")]
    body = "\n".join(lines).lstrip()
    return f'{margin}"""{body}"""' if len(lines) == 1 else f'{margin}"""{body}\n{margin}"""'
