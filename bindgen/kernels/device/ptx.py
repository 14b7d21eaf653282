"""Reads PTX, the assembly text that NVIDIA's compiler writes.

Nothing else tells what is left of a program after that compiler has inlined its calls and dropped dead code.
"""

import re
from dataclasses import dataclass

from bindgen.kernels.report import Place
from bindgen.support.closure import closure

_QUALIFIERS = r"(?:\.\w+ )*"  # Such as ".visible ".
_RESULT = r"(?:\([^)]*\)\s*)?"  # A function has it before its name: "(.param .b32 func_retval0) ".
_WORD = re.compile(r"[\w$]+")
# Such as ".visible .entry filters__blur(", or ".func" with whatever follows.
_START_OF_FUNCTION = re.compile(rf"^{_QUALIFIERS}\.(?:entry (?P<kernel>\S+?)\(|func\b)", re.MULTILINE)
_BODY = r"\{(?P<body>.*?)^\}"  # It ends with a brace at the start of a line.
_PARAMETERS = r"[^;{]*"
# A kernel or a function with its body.
_DEFINITION = re.compile(
    rf"^{_QUALIFIERS}\.(?:entry|func)\s+{_RESULT}(?P<name>[\w$]+){_PARAMETERS}{_BODY}",
    re.MULTILINE | re.DOTALL,
)
_UNDEFINED_FUNCTION = re.compile(rf"^\.extern \.func\s+{_RESULT}(\w+)", re.MULTILINE)
# Such as ".global .align 4 .b8 table[16] = {1, 2};", or ".global .align 4 .u32 counter;".
_VARIABLE = re.compile(
    rf"^{_QUALIFIERS}\.(?:global|const) [^=;]*?(?P<name>[A-Za-z_][\w$]*)(?:\[\d+\])?(?P<ending> =|;)",
    re.MULTILINE,
)
_FILE = re.compile(r'\.file\s+(?P<number>\d+)\s+"(?P<path>.*?)"')
_LINE_MARK = re.compile(r"\.loc\s+(?P<file>\d+) (?P<line>\d+)")


@dataclass(frozen=True)
class Section:
    """The text from the start of one kernel or function to that of the next."""

    kernel: str | None  # None for a function.
    text: str


def sections(ptx: str) -> list[Section]:
    heads = list(_START_OF_FUNCTION.finditer(ptx))
    if not heads:  # The program has only constant memory.
        return []
    ends = [following.start() for following in heads[1:]] + [len(ptx)]
    return [Section(head["kernel"], ptx[head.start() : end]) for head, end in zip(heads, ends, strict=True)]


def undefined_functions(ptx: str) -> list[str]:
    return _UNDEFINED_FUNCTION.findall(ptx)


def variables_used(ptx: str, kernel: str) -> tuple[str, ...]:
    """By the kernel or what it calls. One that has a value and is private is taken for a constant."""
    words = _words_reached_from(ptx, kernel)
    used = []
    for variable in _VARIABLE.finditer(ptx):
        name = variable["name"]
        has_value = variable["ending"] == " ="
        is_private = name.startswith("_")  # C++ has mangled its name.
        if name in words and not (has_value and is_private):
            used.append(name)
    return tuple(used)


def _words_reached_from(ptx: str, kernel: str) -> set[str]:
    bodies = {function["name"]: function["body"] for function in _DEFINITION.finditer(ptx)}

    def words_in(name: str) -> list[str]:
        return _WORD.findall(bodies.get(name, ""))

    return set(closure(_WORD.findall(bodies[kernel]), words_in))


def places_before(ptx: str, line_number: int) -> list[Place]:
    """The source lines that the PTX is marked with up to one of its own lines, the last one first."""
    paths = {file["number"]: file["path"] for file in _FILE.finditer(ptx)}
    before = "\n".join(ptx.split("\n")[:line_number])
    places = [Place(paths[mark["file"]], int(mark["line"])) for mark in _LINE_MARK.finditer(before)]
    places.reverse()
    return places
