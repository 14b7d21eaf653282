"""The symbols that a macro needs, also through functions that headers define, and what no shim can call."""

import re

from bindgen.model.declarations import Need
from bindgen.parse import libclang as clang
from bindgen.parse.libclang import CursorKind
from bindgen.parse.macros.probes import Refusal
from bindgen.parse.macros.tree import Kind, Node, body_of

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


class Needs:
    def __init__(self) -> None:
        self._of_definitions: dict[str, frozenset[Need] | Refusal] = {}

    def of_macro(self, body: Node) -> frozenset[Need] | Refusal:
        for node in body.walk():
            if node.kind == Kind.NAME and _OF_CALLERS_FRAME.fullmatch(node.name):
                return Refusal(f"the macro uses {node.name}, which works on the frame of its caller")
        return self._of(body)

    def _of(self, code: Node) -> frozenset[Need] | Refusal:
        needs: set[Need] = set()
        for node in code.walk():
            if node.kind != Kind.NAME or any(outer.kind == Kind.SIZEOF for outer in node.ancestors()):
                continue
            found = self._of_name(node)
            if isinstance(found, Refusal):
                return found
            needs |= found
        return frozenset(needs)

    def _of_name(self, node: Node) -> frozenset[Need] | Refusal:
        declaration = clang.referenced(node.cursor)
        is_function = declaration.kind == CursorKind.FUNCTION
        is_global = declaration.kind == CursorKind.VARIABLE and clang.linkage(declaration) != _NO_LINKAGE
        if not is_function and not is_global:
            return frozenset()
        name = clang.spelling(declaration)
        if _BUILT_IN.fullmatch(name):
            if _PORTABLE_BUILT_IN.fullmatch(name) or _OF_CALLERS_FRAME.fullmatch(name):
                return frozenset()
            return Refusal(f"the macro needs {name}, which not every compiler and processor has")

        definition = clang.definition(declaration)
        if clang.is_invalid(declaration):
            return Refusal(f"the macro needs {name}, which only gcc can read")
        if is_function and _is_forbidden(declaration, is_defined=not clang.is_null(definition)):
            return Refusal(f"the macro needs {name}, which the shim's compiler may refuse to call")
        if not clang.is_null(definition):
            return self._of_definition(name, definition)
        if clang.thread_local_kind(declaration):
            return frozenset()  # The shim has no way to test for one.
        if clang.linkage(declaration) != clang.INTERNAL_LINKAGE:
            return frozenset([Need(clang.link_name(declaration), is_called=is_function and _is_called(node))])
        if is_function:
            return Refusal(f"the macro needs {name}, which is static, and which the header does not define")
        return frozenset()

    def _of_definition(self, name: str, definition: clang.Cursor) -> frozenset[Need] | Refusal:
        if name not in self._of_definitions:
            self._of_definitions[name] = frozenset()  # For a function that calls itself.
            self._of_definitions[name] = self._of(body_of(definition) or Node(definition))
        return self._of_definitions[name]


def _is_forbidden(function: clang.Cursor, is_defined: bool) -> bool:
    """GCC refuses a call of one that is marked as an error, or that it must inline for another processor."""
    attributes = _FORBIDDING_ATTRIBUTE.findall(clang.pretty_printed(function, None))
    if "error" in attributes:
        return True
    is_intrinsic = _HEADER_OF_INTRINSICS.search(clang.file_name(clang.file_of(function))) is not None
    return is_defined and (is_intrinsic or "target" in attributes)


def _is_called(name: Node) -> bool:
    callee = name.with_wrappers()
    return callee.index == 0 and callee.parent is not None and callee.parent.kind == Kind.CALL
