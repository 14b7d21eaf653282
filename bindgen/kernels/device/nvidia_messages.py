"""Reads what NVIDIA's compiler and its assembler, ptxas, print.

Their exit status says only that something has failed, and a warning does not change it. And only in the log
of `ptxas --verbose` do they say what each function takes.
"""

import re
from dataclasses import dataclass

from bindgen.kernels.report import Place

_ERROR = re.compile(r"\b(error|fatal)\b", re.IGNORECASE)
# The compiler follows the #line directives, and so names Ada's lines: "/src/filters.adb(12)".
_ADA_LINE = re.compile(r"(?P<file>[^\s:][^:\n]*\.ad[sb])\((?P<line>\d+)\)")
# As in "ptxas sm_75.ptx, line 31; error   : Unknown modifier '.x'".
_PTX_LINE = re.compile(r"line (?P<line>\d+);")
_FRAME = re.compile(r"Function properties for (?P<function>\S+)\s+(?P<bytes>\d+) bytes stack frame")
# NVIDIA's compiler only warns of this, and puts a trap in the store's place.
_CONSTANT_WRITE = "Cannot store to pointer that points to constant"


@dataclass(frozen=True)
class Resources:
    registers: int
    shared_bytes: int
    stack_bytes: int
    spilled_bytes: int


def first_error(output: str) -> str:
    """All of the output if no line reads as an error."""
    for line in output.splitlines():
        if _ERROR.search(line):
            return line.strip()
    return output.strip()


def write_to_constant_memory(output: str) -> str | None:
    """The first warning of one."""
    for line in output.splitlines():
        if _CONSTANT_WRITE in line:
            return line
    return None


def ada_places(message: str) -> list[Place]:
    return [Place(found["file"], int(found["line"])) for found in _ADA_LINE.finditer(message)]


def is_from_ptxas(message: str) -> bool:
    return message.startswith("ptxas")


def is_about_too_much_shared_memory(message: str) -> bool:
    return "too much shared data" in message


def names_kernel(message: str, symbol: str) -> bool:
    return f"'{symbol}'" in message


def ptx_line(message: str) -> int | None:
    found = _PTX_LINE.search(message)
    return int(found["line"]) if found else None


def reason(message: str) -> str:
    """What follows "error   : " in a message of ptxas."""
    _, _, text = message.partition(" : ")
    return text.strip()


def largest_frames(logs: list[str]) -> dict[str, int]:
    """The most bytes of stack that each function takes in any of the logs, by its name in the PTX."""
    largest: dict[str, int] = {}
    for frame in _FRAME.finditer("\n".join(logs)):
        name = frame["function"]
        largest[name] = max(int(frame["bytes"]), largest.get(name, 0))
    return largest


def resources(log: str, kernel: str) -> Resources:
    """A kernel's part of the log goes on with the functions that it calls."""
    parts = log.split("Compiling entry function ")
    text = next(part for part in parts if part.startswith(f"'{kernel}'"))

    def numbers(pattern: str) -> list[int]:
        return [int(number) for number in re.findall(pattern, text)]

    return Resources(
        registers=numbers(r"Used (\d+) registers")[0],
        shared_bytes=sum(numbers(r"(\d+) bytes smem")),
        stack_bytes=max(numbers(r"(\d+) bytes (?:stack frame|cumulative stack size)")),
        spilled_bytes=sum(numbers(r"(\d+) bytes spill stores")),
    )
