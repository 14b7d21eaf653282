"""The names that a program's functions and variables have in its CUDA C."""

import os
import re

from bindgen.kernels.device.imports import Import
from bindgen.kernels.device.intrinsics import PreludeVariable
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.propagation import Propagation, Variant
from bindgen.kernels.device.reach import Target
from bindgen.kernels.report import Function, Kernel, Place, Variable
from bindgen.plan.names import Scope

_QUALIFIED_ADA_NAME = re.compile(r"[a-z][a-z0-9_]*__\w+", re.ASCII)  # Such as filters__blur.
_UNSAFE_IN_NAME = re.compile(r"\W", re.ASCII)
_UNSAFE_IN_STRING = re.compile(r"[^\w /.+-]", re.ASCII)


class Names:
    def __init__(self, program: DeviceProgram, propagation: Propagation, with_bounds: list[Kernel]) -> None:
        """`with_bounds` are the kernels that have a second function."""
        self._propagation = propagation
        self._scope = Scope(fold_case=False)
        # The symbols that are no safe name in C, by the name that stands for each there.
        self.exported: dict[str, str] = {}
        self.variables = {variable: self._variable_name(variable) for variable in program.variables.in_order}
        self.functions = {variant: self._function_name(variant) for variant in propagation.variants}
        self.for_usual_launch: dict[Variant, str] = {}
        for kernel in with_bounds:
            for variant in _entry_and_procedure(program, propagation, kernel):
                self.for_usual_launch[variant] = self.claim(f"{self.functions[variant]}_usual")
        self.adapters: dict[Import, str] = {}
        for function in program.imported:
            self.adapters[function.imported] = self.claim(f"Imported_{function.imported.symbol}")

    def claim(self, wanted: str) -> str:
        """A name that nothing else has."""
        return self._scope.claim(wanted)

    def claim_visible(self, symbol: str) -> str:
        """For what the host looks up by its symbol. An exported one may be a word of C, such as `int`."""
        if _QUALIFIED_ADA_NAME.fullmatch(symbol):
            return symbol
        name = f"Exported_{len(self.exported)}_symbol"
        self.exported[name] = symbol
        return name

    def of_function(self, variant: Variant, is_usual: bool) -> str:
        if is_usual:
            return self.for_usual_launch[variant]
        return self.functions[variant]

    def of_addressed(self, target: Target) -> str:
        """For a use that is no call."""
        if isinstance(target, Function):
            return self.functions[self._propagation.variant(target)]
        if isinstance(target, PreludeVariable):
            return target.c_name
        assert isinstance(target, Variable)
        return self.variables[target]

    def _variable_name(self, variable: Variable) -> str:
        if variable.space == "constant":
            return self.claim_visible(variable.name)
        return self._claim_for_ada(variable.name)

    def _function_name(self, variant: Variant) -> str:
        suffix = "_propagating" if variant.propagates else ""
        return self._claim_for_ada(variant.function.name + suffix)

    def _claim_for_ada(self, symbol: str) -> str:
        # The plugin's local names are in lower case, so the capital keeps these apart from them.
        return self.claim("Ada_" + _UNSAFE_IN_NAME.sub("_", symbol))


def _entry_and_procedure(program: DeviceProgram, propagation: Propagation, kernel: Kernel) -> list[Variant]:
    """These two are written once more for the kernel's second function. See by_value.py."""
    (root,) = program.roots_of(kernel.symbol)
    entry = propagation.variant(root)
    called = [propagation.variant(callee, caller=entry) for callee in program.calls.direct[root]]
    return [entry, *called]


def c_string(text: str) -> str:
    def in_octal(character: re.Match[str]) -> str:
        return "".join(f"\\{byte:03o}" for byte in os.fsencode(character.group()))

    return '"' + _UNSAFE_IN_STRING.sub(in_octal, text) + '"'


def line_directive(place: Place) -> str:
    """Empty for what has no place in the sources."""
    if place.line <= 0:
        return ""
    return f"#line {place.line} {c_string(place.file)}"
