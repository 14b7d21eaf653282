"""Writes a linked program as one file of CUDA C, which NVIDIA's compiler and the simulator both compile."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device import intrinsics, profiles
from bindgen.kernels.device.alignment import doubting_functions
from bindgen.kernels.device.elaboration import ELABORATE, Call
from bindgen.kernels.device.intrinsics import LibdeviceFunction, PreludeFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.reach import Definition, Problem, Target
from bindgen.kernels.device.variables import POINTER_BYTES
from bindgen.kernels.report import ENTRY_SUFFIX, Address, Function, Kernel, Parameter, Signature, Variable
from bindgen.kernels.setup import Setup, render
from bindgen.plan.names import Scope
from bindgen.system import write_if_changed

_PLACEHOLDER = re.compile(r"@(\d+)@")
_QUALIFIED_ADA_NAME = re.compile(r"[a-z][a-z0-9_]*__\w+", re.ASCII)
REFUSAL_MARK = "bindgen refuses call"  # With its number, it is a comment in the PTX.


@dataclass(frozen=True)
class CudaSource:
    path: Path
    # The symbols that are no safe name in C, by the name that stands for each there.
    exported: dict[str, str]
    # By number: the calls that the device cannot make. The build fails if NVIDIA's compiler keeps one.
    refused_calls: list[Problem]
    names: dict[Definition, str]  # In the C.


@dataclass(frozen=True)
class _Helper:
    """A function of one statement that stands between a call and what it names."""

    name: str
    signature: Signature
    parameter_names: list[str]
    statement: str


@dataclass(frozen=True)
class _Piece:
    """A part of a variable with its initial value: some bytes, or one address."""

    declaration: str
    elements: list[str]


def write_source(setup: Setup, program: DeviceProgram) -> CudaSource:
    writer = _Writer(program, setup.gnat.runtime_sources)
    path = program.folder / "kernels.cu"
    write_if_changed(path, writer.text().encode(errors="surrogateescape"))
    return CudaSource(path, writer.exported, writer.refused_calls, writer.names)


def _c_string(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return "".join(f"\\{byte:03o}" for byte in os.fsencode(found[0]))

    return '"' + re.sub(r"[^\w /.+-]", escaped, text, flags=re.ASCII) + '"'


def _parameter_form(param: Parameter) -> str:
    """Pointers keep their type, by which NVIDIA's compiler knows that they point to global memory."""
    if param.type["kind"] != "access":
        return "bytes"
    return "fat pointer" if param.size == 2 * POINTER_BYTES else "pointer"


class _Writer:
    def __init__(self, program: DeviceProgram, gnat_runtime: Path) -> None:
        self._program = program
        self._reach = program.reach
        self._doubting = doubting_functions(self._reach, program.roots_of(ELABORATE), gnat_runtime)
        self.exported: dict[str, str] = {}
        self.refused_calls: list[Problem] = []
        self._libdevice: dict[LibdeviceFunction, Signature] = {}
        self._helpers: dict[tuple[Target, Signature], _Helper] = {}
        self._scope = Scope(False)
        self._names = {definition: self._new_name(definition) for definition in self._reach.targets}

    @property
    def names(self) -> dict[Definition, str]:
        return self._names

    def text(self) -> str:
        program = self._program
        functions = [self._function(each) for each in self._reach.targets if isinstance(each, Function)]
        return render(
            "device/kernels.cu",
            prelude=intrinsics.prelude(),
            libdevice=self._libdevice,
            functions=functions,
            variables=[self._variable(variable) for variable in program.variables.in_order],
            helpers=list(self._helpers.values()),
            kernels=[self._kernel(kernel) for kernel in program.kernels],
        )

    # ---- Names ----

    def _new_name(self, definition: Definition) -> str:
        if _is_set_by_host(definition):
            return self._visible_name(definition.name)
        # The plugin's local names are in lower case, so the capital keeps these apart from them.
        return self._scope.claim("Ada_" + re.sub(r"\W", "_", definition.name, flags=re.ASCII))

    def _visible_name(self, symbol: str) -> str:
        """For what the host looks up by its symbol. An exported one may be a word of C, such as `int`."""
        if _QUALIFIED_ADA_NAME.fullmatch(symbol):
            return symbol
        name = f"Exported_{len(self.exported)}_symbol"
        self.exported[name] = symbol
        return name

    def _public_name(self, symbol: str) -> str:
        return self._names[self._reach.public[symbol]]

    # ---- Functions ----

    def _function(self, function: Function) -> dict[str, object]:
        def final_name(placeholder: re.Match[str]) -> str:
            number = int(placeholder[1])
            return self._used_name(self._reach.targets[function][number], function.uses[number].signature)

        return {
            "name": self._names[function],
            "signature": function.signature,
            "parameter_names": function.parameter_names,
            "specifier": "OUT_OF_LINE" if function.stays_out_of_line else "FUNCTION",
            "pointers": "ANYWHERE" if function in self._doubting else "ALIGNED",
            "line": _line_directive(function.place.file, function.place.line),
            "declarations": function.declarations,
            "statements": _PLACEHOLDER.sub(final_name, function.statements),
        }

    def _used_name(self, target: Target, called_as: Signature | None) -> str:
        if called_as is None:
            assert isinstance(target, Definition)
            return self._names[target]
        match target:
            case Function():
                return self._callee(target, self._names[target], target.signature, called_as)
            case PreludeFunction():
                return f"PLACED({self._callee(target, target.c_name, target.signature, called_as)})"
            case LibdeviceFunction():
                declared = self._libdevice.setdefault(target, called_as)
                return self._callee(target, target.c_name, declared, called_as)
            case Problem():
                return self._refused_callee(target, called_as)
            case Variable():
                raise AssertionError(f"the variable {target.name} is called")

    def _callee(self, target: Target, name: str, real: Signature, called_as: Signature) -> str:
        if called_as == real:
            return name
        if (target, called_as) not in self._helpers:
            parameter_names = _numbered_parameters(called_as)
            statement = profiles.adapter_statement(name, called_as, real, parameter_names)
            adapter = self._scope.claim(f"Adapted_{name}")
            self._helpers[target, called_as] = _Helper(adapter, called_as, parameter_names, statement)
        return self._helpers[target, called_as].name

    def _refused_callee(self, problem: Problem, called_as: Signature) -> str:
        if (problem, called_as) not in self._helpers:
            number = len(self.refused_calls)
            self.refused_calls.append(problem)
            statement = f'VOLATILE_PTX("trap; // {REFUSAL_MARK} {number}" ::: "memory");'
            if called_as.result != "void":
                statement += " return {};"
            helper = _Helper(f"Refused_{number}", called_as, _numbered_parameters(called_as), statement)
            self._helpers[problem, called_as] = helper
        return self._helpers[problem, called_as].name

    # ---- Variables ----

    def _variable(self, variable: Variable) -> dict[str, object]:
        late = self._program.variables.late_addresses.get(variable, [])
        early = [address for address in variable.addresses if address not in late]
        space = "global" if late and variable.space == "read-only" else variable.space
        return {
            "name": self._names[variable],
            "specifier": f"{space.upper().replace('-', '_')}_VARIABLE",
            "host_symbol": variable.name if _is_set_by_host(variable) else None,
            "has_initializer": space != "shared",
            "alignment": max(variable.alignment, POINTER_BYTES) if early else variable.alignment,
            "pieces": self._pieces(variable, early),
        }

    def _address(self, variable: Variable, address: Address) -> str:
        name = self._used_name(self._reach.targets[variable][address.use], called_as=None)
        return f"ptr(&{name}) + {address.addend}" if address.addend else f"ptr(&{name})"

    def _pieces(self, variable: Variable, addresses: list[Address]) -> list[_Piece]:
        pieces = []
        start = 0
        for address in sorted(addresses, key=lambda each: each.offset):
            if start < address.offset:
                pieces.append(_bytes_piece(variable, start, address.offset))
            pieces.append(_Piece(f"ptr at_{address.offset}[1]", [self._address(variable, address)]))
            start = address.offset + POINTER_BYTES
        if start < variable.size:
            pieces.append(_bytes_piece(variable, start, variable.size))
        return pieces

    # ---- Kernels ----

    def _kernel(self, kernel: Kernel) -> dict[str, object]:
        is_own = kernel in self._program.own_kernels
        return {
            "symbol": kernel.symbol,
            "name": self._visible_name(kernel.symbol),
            "launch_bounds": kernel.launch_bounds,
            "line": _line_directive(kernel.place.file, kernel.place.line),
            "params": [
                {"form": _parameter_form(param), "size": max(param.size, 1), "align": param.align}
                for param in kernel.params
            ],
            "entry": self._public_name(kernel.symbol + ENTRY_SUFFIX) if is_own else None,
            "statements": [] if is_own else self._lifetime_statements(kernel),
        }

    def _lifetime_statements(self, kernel: Kernel) -> list[str]:
        program = self._program
        if kernel.symbol != ELABORATE:
            return [f"{self._public_name(call.symbol)}();" for call in program.elaboration.finalizers]
        statements = []
        for variable, addresses in program.variables.late_addresses.items():
            for address in addresses:
                place = f"ptr(&{self._names[variable]}) + {address.offset}"
                statements.append(f"WRITE_ANYWHERE(ptr, {place}, {self._address(variable, address)});")
        for step in program.elaboration.steps:
            name = self._public_name(step.symbol)
            statements.append(f"{name}();" if isinstance(step, Call) else f"PART(i16, &{name}) = 1;")
        return statements


def _is_set_by_host(definition: Definition) -> bool:
    return isinstance(definition, Variable) and definition.space == "constant"


def _bytes_piece(variable: Variable, start: int, end: int) -> _Piece:
    return _Piece(f"u8 at_{start}[{end - start}]", [str(byte) for byte in variable.initial_bytes[start:end]])


def _numbered_parameters(signature: Signature) -> list[str]:
    return [f"argument_{number}" for number in range(len(signature.parameters))]


def _line_directive(file: str, line: int) -> str:
    return f"#line {line} {_c_string(file)}" if line > 0 else ""
