"""Writes a linked program as one file of CUDA C, which NVIDIA's compiler and the simulator both compile."""

import os
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bindgen.kernels.closure import closure
from bindgen.kernels.device import imports, intrinsics, profiles
from bindgen.kernels.device.alignment import doubting_functions
from bindgen.kernels.device.array_results import functions_that_note_bounds
from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX, kernels_with_bounds, size_by_value
from bindgen.kernels.device.elaboration import ELABORATE
from bindgen.kernels.device.imports import ImportedFunction
from bindgen.kernels.device.initial_values import pieces_of
from bindgen.kernels.device.inlining import out_of_line_functions
from bindgen.kernels.device.intrinsics import LibdeviceFunction, PreludeFunction, PreludeVariable
from bindgen.kernels.device.lanes import functions_that_keep_lanes_together
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.propagation import Variant
from bindgen.kernels.device.reach import Problem, Target, Uncalled
from bindgen.kernels.device.stack import finalizers_with_tests, room_to_finalize
from bindgen.kernels.device.threads import Threads
from bindgen.kernels.device.variables import POINTER_BYTES
from bindgen.kernels.report import ENTRY_SUFFIX, Address, Function, Kernel, Parameter, Signature, Variable
from bindgen.kernels.setup import Setup, render
from bindgen.plan.names import Scope
from bindgen.support.files import write_if_changed

_PLACE_BEFORE_CALL = re.compile(r"  BEFORE_CALL\(@(?P<use>\d+)@, (?P<rest>.*\n)")
_TEST_AFTER_CALL = re.compile(r"  AFTER_CALL\(@(?P<use>\d+|indirect)@, (?P<rest>.*\n)")
_KEEPING_OF_BOUNDS = re.compile(r"  KEEP_BOUNDS\(@(?P<use>\d+)@, (?P<rest>.*\n)")
_CALL = re.compile(r"@(?P<use>\d+)@\((?P<end>\)?)")
_PLACEHOLDER = re.compile(r"@(?P<use>\d+)@")
_QUALIFIED_ADA_NAME = re.compile(r"[a-z][a-z0-9_]*__\w+", re.ASCII)
_KEPT_CHECK = re.compile(r"  KEPT_CHECK\((?P<number>\d+)\)\n")
_CHECKED_COPY = re.compile(r"  CHECKED_COPY\((?P<is_avoidable>.*)\)\n")
CHECK_MARK = "bindgen keeps check"  # With a function's name and a number, it is a comment in the PTX.
REFUSAL_MARK = "bindgen refuses call"  # With its number, it is a comment in the PTX.
# One thread elaborates, so its secondary stack can be large.
_LEAST_SECONDARY_STACK_OF_ELABORATION = 1 << 20


@dataclass(frozen=True)
class CudaSource:
    path: Path
    # The symbols that are no safe name in C, by the name that stands for each there.
    exported: dict[str, str]
    # By number: the calls that the device cannot make. The build fails if NVIDIA's compiler keeps one.
    refused_calls: list[Problem]
    # Both by their names in the C. A function may have two.
    functions: dict[str, Function]
    variables: dict[str, Variable]
    kernels_with_bounds: list[Kernel]  # Those that have a second function.

    def function_in(self, mangled: str) -> Function | None:
        """C++ writes a name after its length, and the parameters' types after that."""
        found = re.search(r"(\d+)(Ada_\w+)", mangled)
        return self.functions.get(found[2][: int(found[1])]) if found else None


@dataclass(frozen=True)
class _Helper:
    """A function of one statement that stands between a call and what it names."""

    name: str
    signature: Signature
    parameter_names: list[str]
    statement: str


@dataclass(frozen=True)
class _Callee:
    name: str
    takes_thread: bool
    may_raise: bool = False


def write_source(setup: Setup, program: DeviceProgram, marks_checks: bool = False) -> CudaSource:
    """With `marks_checks` it is a file for costs.py alone, and must never run."""
    writer = _Writer(setup, program, marks_checks)
    path = program.folder / ("marked/kernels.cu" if marks_checks else "kernels.cu")
    path.parent.mkdir(exist_ok=True)
    write_if_changed(path, writer.text().encode(errors="surrogateescape"))
    names = [*writer.function_names.items(), *writer.names_for_usual_launch.items()]
    return CudaSource(
        path=path,
        exported=writer.exported,
        refused_calls=writer.refused_calls,
        functions={name: variant.function for variant, name in names},
        variables={name: variable for variable, name in writer.variable_names.items()},
        kernels_with_bounds=writer.kernels_with_bounds,
    )


def _c_string(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        return "".join(f"\\{byte:03o}" for byte in os.fsencode(found[0]))

    return '"' + re.sub(r"[^\w /.+-]", escaped, text, flags=re.ASCII) + '"'


def _parameter_form(param: Parameter) -> str:
    """Pointers keep their type, by which NVIDIA's compiler knows that they point to global memory."""
    if param.array:
        return "fat pointer"
    if param.type["kind"] != "access":
        return "bytes"
    return "fat pointer" if param.size == 2 * POINTER_BYTES else "pointer"


class _Writer:
    def __init__(self, setup: Setup, program: DeviceProgram, marks_checks: bool) -> None:
        self._marks_checks = marks_checks
        self._options = setup.options
        self._program = program
        self._reach = program.reach
        self._threads = Threads(program, setup.options)
        self._propagation = self._threads.propagation
        self._doubting = doubting_functions(program, setup.gnat.runtime_sources)
        self._keeping_lanes_together = functions_that_keep_lanes_together(program)
        self._noting_bounds = functions_that_note_bounds(program.reach)
        self._out_of_line = out_of_line_functions(program, self._threads.recursive)
        self._under_recursion = set(closure(self._threads.recursive, program.calls.callees))
        self._finalizers_with_tests = finalizers_with_tests(program.calls, self._threads.recursive)
        self.kernels_with_bounds = kernels_with_bounds(program)
        self.exported: dict[str, str] = {}
        self.refused_calls: list[Problem] = []
        self._libdevice: dict[LibdeviceFunction, Signature] = {}
        self._helpers: dict[tuple[object, Signature], _Helper] = {}
        self._scope = Scope(False)
        self.variable_names = {each: self._variable_name(each) for each in program.variables.in_order}
        self.function_names = {each: self._function_name(each) for each in self._propagation.variants}
        self.names_for_usual_launch = {
            variant: self._scope.claim(f"{self.function_names[variant]}_usual")
            for kernel in self.kernels_with_bounds
            for variant in self._entry_and_procedure(kernel)
        }
        self._adapters = {
            each.imported: self._scope.claim(f"Imported_{each.imported.symbol}") for each in program.imported
        }

    def text(self) -> str:
        program = self._program
        functions = [self._function(variant) for variant in self._propagation.variants]
        functions += [self._function(each, is_usual=True) for each in self.names_for_usual_launch]
        return render(
            "device/kernels.cu",
            survives_failures=self._options.survives_failures,
            computes_messages=self._threads.needs_of_all.message,
            has_descriptors=any("makes descriptor" in each.traits for each in program.calls.functions),
            object_bytes=self._options.stack_size,
            room_to_finalize=room_to_finalize(self._finalizers_with_tests),
            has_files=bool(program.included_files),
            prelude=intrinsics.prelude(with_imports=bool(self._adapters)),
            libdevice=self._libdevice,
            adapters=self._adapters,
            adapters_text=imports.adapters_text(self._adapters, program.included_files),
            functions=functions,
            variables=[self._variable(variable) for variable in program.variables.in_order],
            helpers=list(self._helpers.values()),
            kernels=[function for kernel in program.kernels for function in self._functions_of(kernel)],
        )

    # ---- Names ----

    def _variable_name(self, variable: Variable) -> str:
        if variable.space == "constant":
            return self._visible_name(variable.name)
        return self._new_name(variable.name)

    def _function_name(self, variant: Variant) -> str:
        return self._new_name(variant.function.name + ("_propagating" if variant.propagates else ""))

    def _new_name(self, symbol: str) -> str:
        # The plugin's local names are in lower case, so the capital keeps these apart from them.
        return self._scope.claim("Ada_" + re.sub(r"\W", "_", symbol, flags=re.ASCII))

    def _visible_name(self, symbol: str) -> str:
        """For what the host looks up by its symbol. An exported one may be a word of C, such as `int`."""
        if _QUALIFIED_ADA_NAME.fullmatch(symbol):
            return symbol
        name = f"Exported_{len(self.exported)}_symbol"
        self.exported[name] = symbol
        return name

    def _addressed_name(self, target: Target) -> str:
        if isinstance(target, Function):
            return self.function_names[self._propagation.variant(target)]
        if isinstance(target, PreludeVariable):
            return target.c_name
        assert isinstance(target, Variable)
        return self.variable_names[target]

    # ---- Functions ----

    def _entry_and_procedure(self, kernel: Kernel) -> list[Variant]:
        """These two are written once more for the kernel's second function. See by_value.py."""
        (root,) = self._program.roots_of(kernel.symbol)
        entry = self._propagation.variant(root)
        return [entry, *(self._propagation.variant(each, entry) for each in self._program.calls.direct[root])]

    def _name_of(self, variant: Variant, is_usual: bool) -> str:
        return self.names_for_usual_launch[variant] if is_usual else self.function_names[variant]

    def _function(self, variant: Variant, is_usual: bool = False) -> dict[str, object]:
        function = variant.function
        return {
            "name": self._name_of(variant, is_usual),
            "is_for_usual_launch": is_usual,
            "signature": function.signature,
            "parameter_names": function.parameter_names,
            "specifier": "OUT_OF_LINE" if function in self._out_of_line else "FUNCTION",
            "pointers": "ANYWHERE" if function in self._doubting else "ALIGNED",
            "propagates": variant.propagates,
            "is_in_library": self._program.is_in_library(function),
            "lanes_may_part": function not in self._keeping_lanes_together,
            "gets_room_to_finalize": function in self._finalizers_with_tests,
            "is_under_recursion": function in self._under_recursion,
            "grows_stack": "grows stack" in function.traits,
            "notes_bounds": function in self._noting_bounds,
            "tests_stack": function in self._threads.recursive,
            "file": _c_string(Path(function.place.file).name),
            "line_number": function.place.line,
            "line": _line_directive(function.place.file, function.place.line),
            "declarations": function.declarations,
            "statements": self._statements(variant, is_usual and function.name.endswith(ENTRY_SUFFIX)),
        }

    def _statements(self, variant: Variant, calls_usual: bool) -> str:
        function = variant.function

        def place_if_needed(found: re.Match[str]) -> str:
            callee = self._reach.targets[function][int(found["use"])]
            is_needed = isinstance(callee, Function) and self._threads.blames_caller(callee, variant)
            return f"  BEFORE_CALL({found['rest']}" if is_needed else "\n"

        def test_if_needed(found: re.Match[str]) -> str:
            if found["use"] == "indirect":
                is_needed = self._propagation.indirect_calls_propagate(function)
            else:
                is_needed = self._callee(variant, int(found["use"])).may_raise
            return f"  AFTER_CALL({found['rest']}" if is_needed else "\n"

        def keep_if_noted(found: re.Match[str]) -> str:
            is_noted = self._reach.targets[function][int(found["use"])] in self._noting_bounds
            return f"  KEEP_BOUNDS({found['rest']}" if is_noted else "\n"

        def start_of_call(found: re.Match[str]) -> str:
            callee = self._callee(variant, int(found["use"]), calls_usual)
            if not callee.takes_thread:
                return f"{callee.name}({found['end']}"
            return f"{callee.name}(thread{found['end'] or ', '}"

        def final_name(found: re.Match[str]) -> str:
            return self._addressed_name(self._reach.targets[function][int(found["use"])])

        def mark_if_wanted(found: re.Match[str]) -> str:
            comment = f"// {CHECK_MARK} {self.function_names[variant]} {found['number']}"
            return f'  VOLATILE_PTX("{comment}");\n' if self._marks_checks else ""

        text = _KEPT_CHECK.sub(mark_if_wanted, function.statements)
        start_of_copy = r"  if (\g<is_avoidable>) UNREACHABLE();\n" if self._marks_checks else ""
        text = _CHECKED_COPY.sub(start_of_copy, text)
        text = _PLACE_BEFORE_CALL.sub(place_if_needed, text)
        text = _TEST_AFTER_CALL.sub(test_if_needed, text)
        text = _KEEPING_OF_BOUNDS.sub(keep_if_noted, text)
        text = _CALL.sub(start_of_call, text)
        return _PLACEHOLDER.sub(final_name, text)

    def _callee(self, caller: Variant, use_number: int, is_usual: bool = False) -> _Callee:
        target = self._reach.targets[caller.function][use_number]
        use = caller.function.uses[use_number]
        called_as = use.signature
        assert called_as
        match target:
            case Function():
                variant = self._propagation.variant(target, caller)
                real = _Callee(
                    self._name_of(variant, is_usual), takes_thread=True, may_raise=variant.propagates
                )
                return self._adapted(real, target.signature, called_as)
            case PreludeFunction():
                real = _Callee(target.c_name, target.takes_thread, may_raise=target.takes_thread)
                callee = self._adapted(real, target.signature, called_as)
                return _Callee(f"PLACED({callee.name})", callee.takes_thread, callee.may_raise)
            case LibdeviceFunction():
                declared = self._libdevice.setdefault(target, target.signature or called_as)
                return self._adapted(_Callee(target.c_name, takes_thread=False), declared, called_as)
            case ImportedFunction():
                return _Callee(self._adapters[target.imported], takes_thread=False)
            case Problem():
                return _Callee(self._refused_callee(target, called_as), takes_thread=True)
            case Variable() | PreludeVariable() | Uncalled():
                raise AssertionError(f"{use.symbol} is called, and is no function")

    def _adapted(self, callee: _Callee, real: Signature, called_as: Signature) -> _Callee:
        if called_as == real:
            return callee
        if (callee, called_as) not in self._helpers:
            parameter_names = _numbered_parameters(called_as)
            statement = profiles.adapter_statement(
                callee.name, called_as, real, parameter_names, takes_thread=callee.takes_thread
            )
            adapter = self._scope.claim(f"Adapted_{callee.name}")
            self._helpers[callee, called_as] = _Helper(adapter, called_as, parameter_names, statement)
        return _Callee(self._helpers[callee, called_as].name, takes_thread=True, may_raise=callee.may_raise)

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
            "name": self.variable_names[variable],
            "specifier": f"{space.upper().replace('-', '_')}_VARIABLE",
            "host_symbol": variable.name if variable.space == "constant" else None,
            "has_initializer": space != "shared",
            "alignment": max(variable.alignment, POINTER_BYTES) if early else variable.alignment,
            "pieces": pieces_of(variable, early, partial(self._address, variable)),
        }

    def _address(self, variable: Variable, address: Address) -> str:
        target = self._reach.targets[variable][address.use]
        if isinstance(target, Uncalled):
            return "nullptr"
        name = self._addressed_name(target)
        return f"ptr(&{name}) + {address.addend}" if address.addend else f"ptr(&{name})"

    # ---- Kernels ----

    def _functions_of(self, kernel: Kernel) -> list[dict[str, object]]:
        name = self._visible_name(kernel.symbol)
        params = [
            {"form": _parameter_form(param), "size": max(param.size, 1), "align": param.align}
            for param in kernel.params
        ]
        first = self._kernel(kernel) | {"symbol": kernel.symbol, "name": name, "params": params}
        if kernel not in self.kernels_with_bounds:
            return [first]
        sizes = {number: size_by_value(each.array) for number, each in enumerate(kernel.params) if each.array}
        arrays = {"form": "arrays", "type": self._scope.claim("Arrays_by_value"), "size": sum(sizes.values())}
        second = first | {
            "symbol": kernel.symbol + WITH_BOUNDS_SUFFIX,
            "name": name + WITH_BOUNDS_SUFFIX,
            "params": [*params, arrays],
            "array_sizes": sizes,
            "statements": self._kernel_statements(kernel, is_usual=True),
        }
        return [first, second]

    def _kernel(self, kernel: Kernel) -> dict[str, object]:
        is_own = kernel in self._program.own_kernels
        secondary_stack_size = self._options.secondary_stack_size
        if not is_own:
            secondary_stack_size = max(secondary_stack_size, _LEAST_SECONDARY_STACK_OF_ELABORATION)
        return {
            "is_own": is_own,
            "array_sizes": {},
            "launch_bounds": kernel.launch_bounds,
            "line": _line_directive(kernel.place.file, kernel.place.line),
            "needs": self._threads.needs_of(kernel),
            "secondary_stack_size": secondary_stack_size,
            "statements": self._kernel_statements(kernel),
        }

    def _kernel_statements(self, kernel: Kernel, is_usual: bool = False) -> list[str]:
        program = self._program
        if kernel.symbol != ELABORATE:
            arguments = [f"ptr(&argument_{number})" for number in range(len(kernel.params))]
            return [
                self._call_from_kernel(root, arguments, is_usual) for root in program.roots_of(kernel.symbol)
            ]
        statements = []
        for variable, addresses in program.variables.late_addresses.items():
            for address in addresses:
                place = f"ptr(&{self.variable_names[variable]}) + {address.offset}"
                statements.append(f"WRITE_ANYWHERE(ptr, {place}, {self._address(variable, address)});")
        for step in program.elaboration.steps:
            if isinstance(step, Function):
                statements.append(self._call_from_kernel(step, arguments=[]))
            else:
                statements.append(f"PART(i16, &{self.variable_names[step]}) = 1;")
        return statements

    def _call_from_kernel(self, root: Function, arguments: list[str], is_usual: bool = False) -> str:
        variant = self._propagation.variant(root)
        call = f"{self._name_of(variant, is_usual)}({', '.join(['thread', *arguments])});"
        if not variant.propagates:
            return call
        return f"{call} if (thread->is_raising) fail_with_occurrence(thread, thread->occurrence.origin);"


def _numbered_parameters(signature: Signature) -> list[str]:
    return [f"argument_{number}" for number in range(len(signature.parameters))]


def _line_directive(file: str, line: int) -> str:
    return f"#line {line} {_c_string(file)}" if line > 0 else ""
