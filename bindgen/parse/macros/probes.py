"""Asks clang about many macros in one parse. After the headers, each gets a line of C: its probe."""

from collections import defaultdict
from collections.abc import Callable, Container
from typing import Generic, NamedTuple, TypeVar

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.probes import PREFIX

Answer = TypeVar("Answer")

# What GCC 14 refuses, or what shows that an argument has lost bits, even in a system header's macros.
_ERRORS = """
#pragma clang diagnostic error "-Wimplicit-function-declaration"
#pragma clang diagnostic error "-Wincompatible-pointer-types"
#pragma clang diagnostic ignored "-Wincompatible-pointer-types-discards-qualifiers"
#pragma clang diagnostic error "-Wint-conversion"
#pragma clang diagnostic error "-Wshift-count-overflow"
"""


class Refusal(NamedTuple):
    """Why a macro is not bound."""

    reason: str


class Parsed(NamedTuple):
    macro: str
    declaration: clang.Cursor | None  # Of the name that `probe_name` gives.
    errors: list[str]


_UNDEFINED = Refusal("the header undefines the macro again")
_UNREADABLE = Refusal("the parser cannot read the macro's expansion")


def probe_name(macro: str) -> str:
    return f"{PREFIX}{macro}"


class Prober(Generic[Answer]):
    """`read` turns a probe into plain data, since clang's cursors end with their parse."""

    def __init__(
        self,
        sources: Sources,
        read: Callable[[Parsed], Answer | Refusal],
        prelude: str = "",
        options: int = 0,
    ) -> None:
        self._sources = sources
        self._read = read
        self._prelude = prelude
        self._options = options

    def ask(
        self, probes: dict[str, str], maybe_undefined: Container[str] = ()
    ) -> dict[str, Answer | Refusal]:
        """Both tables are by the macros' names."""
        answers: dict[str, Answer | Refusal] = {}
        batches = [list(probes)]
        while batches:
            names = [name for name in batches.pop() if name not in answers]
            if not names:
                continue
            try:
                answers |= self._ask_in_one_parse({name: probes[name] for name in names}, maybe_undefined)
                batches.append(names)
            except MemoryError:
                # One of them has crashed clang, or has no end. Halving finds it.
                if len(names) == 1:
                    answers[names[0]] = _UNREADABLE
                else:
                    half = len(names) // 2
                    batches += [names[half:], names[:half]]
        return {name: answers[name] for name in probes}

    def _ask_in_one_parse(
        self, probes: dict[str, str], maybe_undefined: Container[str]
    ) -> dict[str, Answer | Refusal]:
        """The answers end early, with the first macro that has derailed the parser."""
        lines = (self._sources.main_text() + _ERRORS + self._prelude).split("\n")
        line_of_probe = {}
        for name, probe in probes.items():
            lines += [f"#ifdef {name}" if name in maybe_undefined else "#if 1", probe]
            line_of_probe[name] = len(lines)
            lines += ["#else", f"extern int bindgen_undefined_{name};", "#endif"]
            lines.append(f"extern int bindgen_after_{name};")

        answers: dict[str, Answer | Refusal] = {}
        arguments = [*self._sources.clang_arguments(), "-Wsystem-headers"]
        with clang.translation_unit("\n".join(lines), arguments, self._options) as unit:
            declared = _declared_names(unit)
            errors = _errors_by_line(unit)
            for name in probes:
                if f"bindgen_after_{name}" not in declared:
                    answers[name] = _UNREADABLE
                    break
                if f"bindgen_undefined_{name}" in declared:
                    answers[name] = _UNDEFINED
                    continue
                parsed = Parsed(name, declared.get(probe_name(name)), errors[line_of_probe[name]])
                try:
                    answers[name] = self._read(parsed)
                except RecursionError:
                    answers[name] = Refusal("the macro's expansion is nested too deeply")
        return answers


def _declared_names(unit: clang.TranslationUnit) -> dict[str, clang.Cursor]:
    kinds = (CursorKind.FUNCTION, CursorKind.VARIABLE)
    return {clang.spelling(cursor): cursor for cursor in unit.cursors if cursor.kind in kinds}


def _errors_by_line(unit: clang.TranslationUnit) -> dict[int, list[str]]:
    errors = defaultdict(list)
    for error in unit.errors:
        if error.file == clang.MAIN_FILE:
            errors[error.line].append(error.message)
    return errors
