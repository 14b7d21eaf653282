"""Answers gcc's old tests such as `#if #cpu(x86_64)`, which clang cannot read.

clang gets a copy of the header with gcc's answer in place of each test. All else keeps its offset.
"""

import os
import re
from pathlib import Path

from bindgen.parse import libclang as clang
from bindgen.parse.gcc.installed import installed_gcc
from bindgen.parse.inputs import Replacement, Sources

_DIRECTIVE = re.compile(
    rb"^[ \t]*#[ \t]*(?P<name>if|elif|assert|unassert)\b(?P<rest>(\\\n|.)*)", re.MULTILINE
)
_TEST = re.compile(rb"#[ \t]*\w+([ \t]*\([^)\n]*\))?")
_ANSWER = re.compile(r"^bindgen_answer ([01])$", re.MULTILINE)


def answered_headers(errors: list[clang.Error], sources: Sources) -> tuple[Replacement, ...]:
    """Of the headers that have errors, those with such tests."""
    paths = {error.file for error in errors} - {replacement.path for replacement in sources.replacements}
    answered = []
    for path in sorted(paths):
        if Path(path).is_file() and (text := _with_answers(Path(path).read_bytes(), sources)):
            copy = os.memfd_create("header")  # clang reads it by name, in each parse of this process.
            os.write(copy, text)
            answered.append(Replacement(path, copy=f"/proc/self/fd/{copy}"))
    return tuple(answered)


def _with_answers(text: bytes, sources: Sources) -> bytes | None:
    """gcc can be asked only outside the header: after all headers, and after just this one's assertions.

    Where the two answers differ, the one in the header is not known, and the test stays as it is.
    """
    tests: list[re.Match[bytes]] = []
    in_their_order = []
    for directive in _DIRECTIVE.finditer(text):
        if directive["name"].endswith(b"assert"):
            in_their_order.append(os.fsdecode(directive[0]) + "\n")
            continue
        for test in _TEST.finditer(text, *directive.span("rest")):
            tests.append(test)
            in_their_order.append(_question(test))
    gcc = installed_gcc(sources.target) if tests else None
    if gcc is None:
        return None
    arguments = [*sources.gcc_arguments(), "-w", "-E", "-P"]
    at_the_end = sources.main_text() + "".join(map(_question, tests))
    answers = _ANSWER.findall(gcc.run(arguments, at_the_end).stdout)
    controls = _ANSWER.findall(gcc.run(arguments, "".join(in_their_order)).stdout)
    answered = bytearray(text)
    for test, answer, control in zip(tests, answers, controls, strict=False):
        if answer == control:
            answered[test.start() : test.end()] = f" {answer}".encode().ljust(len(test[0]))
    return bytes(answered)


def _question(test: re.Match[bytes]) -> str:
    return f"#if {os.fsdecode(test[0])}\nbindgen_answer 1\n#else\nbindgen_answer 0\n#endif\n"
