"""The symbols that a macro or an inline function needs, also through others, and what no shim can call."""

import re
from typing import NamedTuple

from bindgen.model.declarations import Need
from bindgen.parse import libclang as clang
from bindgen.parse.libclang import CursorKind
from bindgen.parse.limits import allow_more_time
from bindgen.parse.macro_text import innermost_first
from bindgen.parse.macros.probes import Refusal
from bindgen.parse.macros.tree import Kind, Node

_NO_LINKAGE = 1
_BUILT_IN = re.compile(r"__(builtin|atomic|sync|c11)_\w+")
# The compiler of the shim is GCC, with no switch for the processor.
_PORTABLE_BUILT_IN = re.compile(
    r"__(atomic|sync)_\w+"
    r"|__builtin_(expect\w*|constant_p|unreachable|trap|abort|prefetch|assume_aligned|object_size|bswap\d+"
    r"|(clz|ctz|ffs|popcount|parity|clrsb|abs)l*|l+abs|\w+_overflow|mem\w+|str\w+|is\w+|signbit[fl]?"
    r"|fpclassify|(huge_val|inf|nan|fabs|copysign|sqrt)[fl]?)"
)
_OF_CALLERS_FRAME = re.compile(r"_*(builtin_)?(alloca|(sig)?setjmp|vfork|getcontext|va_\w+)")
_HEADER_OF_INTRINSICS = re.compile(r"(intrin|/arm_(acle|bf16|fp16|neon|sve))\.h$")
_FORBIDDING_ATTRIBUTE = re.compile(r"__attribute__\(\((error|target)\(")
_WEAK = re.compile(r"__attribute__\(\(weak")
# glibc has these only in an archive.
_LINKED_INTO_THE_SHIM = ("atexit", "at_quick_exit", "pthread_atfork")
_NODES_PER_SECOND = 10_000  # Several times fewer than it takes.


class _Code(NamedTuple):
    """What one body or initializer names by itself."""

    findings: set[Need | Refusal]
    definitions: dict[str, clang.Cursor]  # Of the functions and variables that the headers define.


class Needs:
    def __init__(self) -> None:
        self._codes: dict[str, _Code] = {}
        self._definitions: dict[str, clang.Cursor] = {}
        self._findings: dict[str, set[Need | Refusal]] = {}  # With those of all that a definition names.
        self._nodes_seen = 0

    def of_macro(self, body: Node) -> tuple[Need, ...] | Refusal:
        for node in body.walk():
            if node.kind == Kind.NAME and _OF_CALLERS_FRAME.fullmatch(node.name):
                return Refusal(f"the macro uses {node.name}, which works on the frame of its caller")
        code = self._read(body.cursor)
        findings = code.findings.union(*map(self._of_definition, code.definitions))
        refusals = [finding for finding in findings if isinstance(finding, Refusal)]
        return min(refusals) if refusals else _needs_among(findings)

    def of_inline_function(self, definition: clang.Cursor) -> tuple[Need, ...]:
        """Whether it can be called is for gcc to say."""
        name = clang.spelling(definition)
        self._definitions[name] = definition
        return _needs_among(self._of_definition(name))

    def _of_definition(self, name: str) -> set[Need | Refusal]:
        new = []
        for inner in innermost_first(name, self._definitions_in, known=self._findings):
            self._findings[inner] = set(self._codes[inner].findings)
            new.append(inner)
        # One round is enough, unless functions call each other in a circle.
        has_grown = True
        while has_grown:
            has_grown = False
            for caller in new:
                findings = self._findings[caller]
                count = len(findings)
                findings.update(*[self._findings[callee] for callee in self._codes[caller].definitions])
                has_grown = has_grown or len(findings) > count
        return self._findings[name]

    def _definitions_in(self, name: str) -> list[str]:
        self._codes[name] = self._read(self._definitions[name])
        return list(self._codes[name].definitions)

    def _read(self, root: clang.Cursor) -> _Code:
        code = _Code(findings=set(), definitions={})
        pending = [(root, False)]
        while pending:
            cursor, is_called = pending.pop()
            self._nodes_seen += 1
            if self._nodes_seen % _NODES_PER_SECOND == 0:
                allow_more_time(seconds=1)
            if cursor.kind == Kind.NAME:
                _add_name(code, clang.referenced(cursor), is_called)
                continue
            passes_call_on = is_called and cursor.kind in (Kind.IMPLICIT, Kind.PARENTHESES)
            for index, child in enumerate(_evaluated_children(cursor)):
                pending.append((child, passes_call_on or (cursor.kind == Kind.CALL and index == 0)))
        self._definitions |= code.definitions
        return code


def _needs_among(findings: set[Need | Refusal]) -> tuple[Need, ...]:
    return tuple(sorted(finding for finding in findings if isinstance(finding, Need)))


def _evaluated_children(cursor: clang.Cursor) -> list[clang.Cursor]:
    """Headers call a function that exists nowhere in a dead branch, to have the linker check a condition."""
    if cursor.kind == Kind.SIZEOF:
        return []
    children = clang.children(cursor)
    if cursor.kind in (Kind.IF, Kind.CONDITIONAL) and children:
        condition, *branches = children
        value = clang.evaluate(condition)
        if value is not None:
            return [condition, *(branches[:1] if value else branches[1:])]
    return children


def _add_name(code: _Code, declaration: clang.Cursor, is_called: bool) -> None:
    is_function = declaration.kind == CursorKind.FUNCTION
    is_global = declaration.kind == CursorKind.VARIABLE and clang.linkage(declaration) != _NO_LINKAGE
    if not is_function and not is_global:
        return
    name = clang.spelling(declaration)
    if _BUILT_IN.fullmatch(name):
        if not _PORTABLE_BUILT_IN.fullmatch(name) and not _OF_CALLERS_FRAME.fullmatch(name):
            code.findings.add(_cannot_have(name, "which not every compiler and processor has"))
        return

    definition = clang.definition(declaration)
    if clang.is_invalid(declaration):
        code.findings.add(_cannot_have(name, "which only gcc can read"))
    elif is_function and _is_forbidden(declaration, is_defined=not clang.is_null(definition)):
        code.findings.add(_cannot_have(name, "which the shim's compiler may refuse to call"))
    elif not clang.is_null(definition):
        code.definitions[name] = definition
    elif clang.linkage(declaration) == clang.INTERNAL_LINKAGE:
        if is_function:
            code.findings.add(_cannot_have(name, "which is static, and which the header does not define"))
    elif _must_be_in_a_library(declaration):
        need = Need(
            clang.link_name(declaration),
            is_called=is_function and is_called,
            is_hidden=clang.visibility(declaration) == clang.HIDDEN,
        )
        code.findings.add(need)


def _cannot_have(name: str, why: str) -> Refusal:
    return Refusal(f"the macro needs {name}, {why}")


def _must_be_in_a_library(declaration: clang.Cursor) -> bool:
    if clang.thread_local_kind(declaration):
        return False  # The shim has no way to test for one.
    if clang.start_of(declaration).file is None:
        return False  # clang has made the declaration up, as for a nested function, which only gcc reads.
    if clang.spelling(declaration) in _LINKED_INTO_THE_SHIM:
        return False
    # The header's code tests for a weak one itself.
    return not (clang.has_attributes(declaration) and _WEAK.search(clang.pretty_printed(declaration, None)))


def _is_forbidden(function: clang.Cursor, is_defined: bool) -> bool:
    """GCC refuses a call of one that is marked as an error, or that it must inline for another processor."""
    attributes = _FORBIDDING_ATTRIBUTE.findall(clang.pretty_printed(function, None))
    if "error" in attributes:
        return True
    is_intrinsic = _HEADER_OF_INTRINSICS.search(clang.file_name(clang.file_of(function))) is not None
    return is_defined and (is_intrinsic or "target" in attributes)
