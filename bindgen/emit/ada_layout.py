"""Line breaking for Ada, in the manner of GNAT's own sources.

Each function gives text that starts on a line which already has `indent` spaces.
"""

import re
import textwrap

from bindgen.plan.ada.items import Call, Item, Object, Parameter

WIDTH = 79
_LONGEST_LINE = 1000
# What lies between spaces. Those in a string or a character literal do not count.
_UNBREAKABLE = re.compile(r"""(?:"[^"]*"|'.'|\S)+""")
_COMMENT_START = "--  "
_NOT_PRINTABLE_ASCII = re.compile(r"[^ -~\n]")


def _fits(line: str, indent: int) -> bool:
    return indent + len(line) <= WIDTH


def profile(head: str, params: list[Parameter], result: str | None, indent: int, tail: str = "") -> str:
    """`head (params) return result`, and then `tail`."""
    ending = f" return {result}{tail}" if result else tail
    text = head
    if params:
        listed = "; ".join([f"{param.name} : {param.type}" for param in params])
        text = f"{head} ({listed})"
    if _fits(text + ending, indent):
        return text + ending

    margin = " " * indent
    if params:
        widest = max(len(param.name) for param in params)
        lines = [f"{param.name:{widest}} : {param.type}" for param in params]
        listed = f";\n{margin}   ".join(lines)
        text = f"{head}\n{margin}  ({listed})"
        if _fits(f"   {lines[-1]}){ending}", indent):
            return text + ending
    if result:
        return f"{text}\n{margin}  {ending}"
    return text + ending


def aspects(item: Item, indent: int) -> str:
    """GNAT takes Obsolescent only as the first aspect."""
    is_obsolescent = item.deprecated and item.deprecation_by == "aspect"
    listed = ["Obsolescent", *item.aspects] if is_obsolescent else item.aspects
    if not listed:
        return ""
    margin = " " * indent
    text = ", ".join(listed)
    if not _fits(f"with {text};", indent):
        text = f",\n{margin}     ".join(listed)
    return f"\n{margin}with {text}"


def call(statement: Call, indent: int) -> str:
    head = statement.before + statement.name
    if not statement.arguments:
        return f"{head};"
    listed = ", ".join(statement.arguments)
    if _fits(f"{head} ({listed});", indent):
        return f"{head} ({listed});"
    margin = " " * indent
    if not _fits(f"  ({listed});", indent):
        listed = f",\n{margin}   ".join(statement.arguments)
    return f"{head}\n{margin}  ({listed});"


def assigned(head: str, operator: str, value: str, indent: int) -> str:
    """`head operator value`, with room for a semicolon."""
    line = f"{head} {operator} {value}"
    if _fits(f"{line};", indent):
        return line
    margin = " " * indent
    return f"{head} {operator}\n{margin}  {value}"


def without_overlong_lines(text: str) -> str:
    """For lists that have no layout of their own, such as an aggregate. GNAT limits the length of a line."""
    if len(text) <= _LONGEST_LINE:
        return text
    return "\n".join(_broken(line) if len(line) > _LONGEST_LINE else line for line in text.split("\n"))


def _broken(line: str) -> str:
    margin = line[: len(line) - len(line.lstrip())]
    first, *others = _UNBREAKABLE.findall(line)
    lines = [margin + first]
    for word in others:
        if _fits(f"{lines[-1]} {word}", indent=0):
            lines[-1] += f" {word}"
        else:
            lines.append(f"{margin}   {word}")
    return "\n".join(lines)


def are_grouped(previous: Item, item: Item) -> bool:
    """Plain objects follow each other with no blank line."""
    if not isinstance(previous, Object) or not isinstance(item, Object):
        return False
    return not (previous.doc or item.doc or item.aspects or item.deprecated)


def comment(text: str, indent: int) -> str:
    """Each of its lines starts with a line break. Empty for no text."""
    if not text:
        return ""
    start = " " * indent + _COMMENT_START
    lines = []
    for paragraph in printable(text).split("\n"):
        lines += textwrap.wrap(paragraph, WIDTH - len(start)) or [""]
    return "".join(f"\n{start}{line}".rstrip() for line in lines)


def printable(text: str) -> str:
    """In printable ASCII, since GNAT ends a line, and with it a comment, at several other characters."""
    return _NOT_PRINTABLE_ASCII.sub(_printable_form, text)


def _printable_form(found: re.Match[str]) -> str:
    character = found[0]
    return " " if character.isspace() else f"<U+{ord(character):04X}>"
