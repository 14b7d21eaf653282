"""Completes the functions that the plugin has written, now that the whole program is known.

The plugin sees one unit at a time. So it writes @3@ for the name of whatever a function's use 3 comes to, and
around a call it writes each line that the callee might need:

    BEFORE_CALL(@3@, "filters.adb", 12);
    t7 = @3@(x_5);
    AFTER_CALL(@3@, "filters.adb", 12, return);

Here each such line is kept without its first argument or dropped, and the names are filled in.
"""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.kernels.device import profiles
from bindgen.kernels.device.alignment import doubting_functions
from bindgen.kernels.device.array_results import functions_that_note_bounds
from bindgen.kernels.device.imports import ImportedFunction
from bindgen.kernels.device.inlining import out_of_line_functions
from bindgen.kernels.device.intrinsics import LibdeviceFunction, PreludeFunction, PreludeVariable
from bindgen.kernels.device.lanes import functions_that_keep_lanes_together
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.propagation import Variant
from bindgen.kernels.device.reach import DemandingCall, Problem, Target, Uncalled
from bindgen.kernels.device.source_names import Names, c_string, line_directive
from bindgen.kernels.device.stack import finalizers_with_tests
from bindgen.kernels.device.threads import Threads
from bindgen.kernels.report import ENTRY_SUFFIX, Function, Signature, Variable
from bindgen.support.closure import closure

CHECK_MARK = "bindgen keeps check"  # With a function's name and a number, it is a comment in the PTX.
REFUSAL_MARK = "bindgen refuses call"  # With its number, it is a comment in the PTX.

_PLACE_BEFORE_CALL = re.compile(r"  BEFORE_CALL\(@(?P<use>\d+)@, (?P<rest>.*\n)")
_TEST_AFTER_CALL = re.compile(r"  AFTER_CALL\(@(?P<use>\d+|indirect)@, (?P<rest>.*\n)")
_KEEPING_OF_BOUNDS = re.compile(r"  KEEP_BOUNDS\(@(?P<use>\d+)@, (?P<rest>.*\n)")
_START_OF_CALL = re.compile(r"@(?P<use>\d+)@\((?P<end>\)?)")  # With its end, if it has no arguments.
_PLACEHOLDER = re.compile(r"@(?P<use>\d+)@")
# These two lines are for costs.py alone.
_KEPT_CHECK = re.compile(r"  KEPT_CHECK\((?P<number>\d+)\)\n")
_CHECKED_COPY = re.compile(r"  CHECKED_COPY\((?P<is_avoidable>.*)\)\n")


@dataclass(frozen=True, kw_only=True)
class CFunction:
    name: str
    specifier: str
    signature: Signature
    parameter_names: list[str]
    # The prelude's macros ask these, so they are defined anew before each function.
    pointers: str
    propagates: bool
    is_in_library: bool
    lanes_may_part: bool
    is_for_usual_launch: bool
    is_under_recursion: bool
    grows_stack: bool
    notes_bounds: bool
    # What it does first.
    gets_room_to_finalize: bool
    tests_stack: bool
    # Its place in the Ada: the file's name as a string of C, the line, and both as a directive.
    file: str
    line_number: int
    line: str
    declarations: list[str]
    statements: str


@dataclass(frozen=True)
class Helper:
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


class FunctionWriter:
    """As it writes functions, it collects what else their calls need."""

    def __init__(
        self, program: DeviceProgram, threads: Threads, names: Names, gnat_runtime: Path, marks_checks: bool
    ) -> None:
        self._program = program
        self._threads = threads
        self._propagation = threads.propagation
        self._names = names
        self._marks_checks = marks_checks

        self._doubting = doubting_functions(program, gnat_runtime)
        self._keeping_lanes_together = functions_that_keep_lanes_together(program)
        self._noting_bounds = functions_that_note_bounds(program.reach)
        self._out_of_line = out_of_line_functions(program, threads.recursive)
        self._under_recursion = set(closure(threads.recursive, program.calls.callees))
        self.finalizers_with_tests = finalizers_with_tests(program.calls, threads.recursive)

        self.refused_calls: list[Problem | DemandingCall] = []
        self.libdevice: dict[LibdeviceFunction, Signature] = {}  # Each as it is to be declared.
        # By what is called, and by the signature of the call.
        self._helpers: dict[tuple[_Callee | Problem | DemandingCall, Signature], Helper] = {}

    @property
    def helpers(self) -> list[Helper]:
        return list(self._helpers.values())

    def write_all(self) -> list[CFunction]:
        functions = [self._function(variant, is_usual=False) for variant in self._names.functions]
        functions += [self._function(variant, is_usual=True) for variant in self._names.for_usual_launch]
        return functions

    def _function(self, variant: Variant, is_usual: bool) -> CFunction:
        function = variant.function
        # A kernel's entry calls the usual copy of its procedure, and that calls what any function does.
        calls_usual = is_usual and function.name.endswith(ENTRY_SUFFIX)
        statements = self._with_marks_settled(variant, function.statements)
        statements = self._with_only_needed_lines(variant, statements)
        statements = self._with_names(variant, statements, calls_usual)
        return CFunction(
            name=self._names.of_function(variant, is_usual),
            specifier="OUT_OF_LINE" if function in self._out_of_line else "FUNCTION",
            signature=function.signature,
            parameter_names=function.parameter_names,
            pointers="ANYWHERE" if function in self._doubting else "ALIGNED",
            propagates=variant.propagates,
            is_in_library=self._program.is_in_library(function),
            lanes_may_part=function not in self._keeping_lanes_together,
            is_for_usual_launch=is_usual,
            is_under_recursion=function in self._under_recursion,
            grows_stack="grows stack" in function.traits,
            notes_bounds=function in self._noting_bounds,
            gets_room_to_finalize=function in self.finalizers_with_tests,
            tests_stack=function in self._threads.recursive,
            file=c_string(Path(function.place.file).name),
            line_number=function.place.line,
            line=line_directive(function.place),
            declarations=function.declarations,
            statements=statements,
        )

    # ---- Statements ----

    def _with_marks_settled(self, variant: Variant, statements: str) -> str:
        """For costs.py each check gets a comment, and no checked copy of a loop runs that can be avoided."""
        if not self._marks_checks:
            statements = _KEPT_CHECK.sub("", statements)
            return _CHECKED_COPY.sub("", statements)
        comment = rf"// {CHECK_MARK} {self._names.functions[variant]} \g<number>"
        statements = _KEPT_CHECK.sub(rf'  VOLATILE_PTX("{comment}");\n', statements)
        return _CHECKED_COPY.sub(r"  if (\g<is_avoidable>) UNREACHABLE();\n", statements)

    def _with_only_needed_lines(self, variant: Variant, statements: str) -> str:
        """An empty line stands for one that is dropped, so that the #line directives still hold."""

        def place_if_needed(found: re.Match[str]) -> str:
            callee = self._target(variant, int(found["use"]))
            is_needed = isinstance(callee, Function) and self._threads.blames_caller(callee, variant)
            return f"  BEFORE_CALL({found['rest']}" if is_needed else "\n"

        def test_if_needed(found: re.Match[str]) -> str:
            if found["use"] == "indirect":
                is_needed = self._propagation.indirect_calls_propagate(variant.function)
            else:
                is_needed = self._callee(variant, int(found["use"])).may_raise
            return f"  AFTER_CALL({found['rest']}" if is_needed else "\n"

        def keep_if_noted(found: re.Match[str]) -> str:
            is_noted = self._target(variant, int(found["use"])) in self._noting_bounds
            return f"  KEEP_BOUNDS({found['rest']}" if is_noted else "\n"

        statements = _PLACE_BEFORE_CALL.sub(place_if_needed, statements)
        statements = _TEST_AFTER_CALL.sub(test_if_needed, statements)
        return _KEEPING_OF_BOUNDS.sub(keep_if_noted, statements)

    def _with_names(self, variant: Variant, statements: str, calls_usual: bool) -> str:
        def start_of_call(found: re.Match[str]) -> str:
            callee = self._callee(variant, int(found["use"]), calls_usual)
            has_arguments = not found["end"]
            if not callee.takes_thread:
                return f"{callee.name}({found['end']}"
            if has_arguments:
                return f"{callee.name}(thread, "
            return f"{callee.name}(thread)"

        def name_of_addressed(found: re.Match[str]) -> str:
            return self._names.of_addressed(self._target(variant, int(found["use"])))

        statements = _START_OF_CALL.sub(start_of_call, statements)
        return _PLACEHOLDER.sub(name_of_addressed, statements)

    # ---- What a call names ----

    def _target(self, user: Variant, use_number: int) -> Target:
        return self._program.reach.targets[user.function][use_number]

    def _callee(self, caller: Variant, use_number: int, is_usual: bool = False) -> _Callee:
        target = self._target(caller, use_number)
        use = caller.function.uses[use_number]
        called_as = use.signature
        assert called_as
        match target:
            case Function():
                variant = self._propagation.variant(target, caller)
                name = self._names.of_function(variant, is_usual)
                real = _Callee(name, takes_thread=True, may_raise=variant.propagates)
                return self._adapted(real, target.signature, called_as)
            case PreludeFunction():
                real = _Callee(target.c_name, target.takes_thread, may_raise=target.takes_thread)
                callee = self._adapted(real, target.signature, called_as)
                if call := self._program.reach.demanding_calls.get((caller.function, use_number)):
                    callee = self._refused_on_older_gpus(call, callee, called_as)
                return replace(callee, name=f"PLACED({callee.name})")
            case LibdeviceFunction():
                declared = self.libdevice.setdefault(target, target.signature or called_as)
                return self._adapted(_Callee(target.c_name, takes_thread=False), declared, called_as)
            case ImportedFunction():
                return _Callee(self._names.adapters[target.imported], takes_thread=False)
            case Problem():
                return self._refused(target, called_as)
            case Variable() | PreludeVariable() | Uncalled():
                raise AssertionError(f"{use.symbol} is called, and is no function")

    def _adapted(self, callee: _Callee, real: Signature, called_as: Signature) -> _Callee:
        if called_as == real:
            return callee
        key = (callee, called_as)
        if key not in self._helpers:
            parameter_names = _numbered_parameters(called_as)
            statement = profiles.adapter_statement(
                callee.name, called_as, real, parameter_names, takes_thread=callee.takes_thread
            )
            name = self._names.claim(f"Adapted_{callee.name}")
            self._helpers[key] = Helper(name, called_as, parameter_names, statement)
        return _Callee(self._helpers[key].name, takes_thread=True, may_raise=callee.may_raise)

    def _refused(self, problem: Problem, called_as: Signature) -> _Callee:
        """It stands in for what the device lacks, and leaves a mark in the PTX unless the call is dead."""
        key = (problem, called_as)
        if key not in self._helpers:
            number = len(self.refused_calls)
            self.refused_calls.append(problem)
            statement = _refusing_statement(number, called_as)
            self._helpers[key] = Helper(
                f"Refused_{number}", called_as, _numbered_parameters(called_as), statement
            )
        return _Callee(self._helpers[key].name, takes_thread=True)

    def _refused_on_older_gpus(self, call: DemandingCall, callee: _Callee, called_as: Signature) -> _Callee:
        """The one file of CUDA C serves every architecture, so NVIDIA's compiler chooses the way."""
        key = (call, called_as)
        if key not in self._helpers:
            number = len(self.refused_calls)
            self.refused_calls.append(call)
            parameter_names = _numbered_parameters(called_as)
            refusing = _refusing_statement(number, called_as)
            calling = profiles.adapter_statement(
                callee.name, called_as, called_as, parameter_names, takes_thread=callee.takes_thread
            )
            statement = f"if (LACKS_ARCHITECTURE({call.need.oldest})) {{ {refusing} }} else {{ {calling} }}"
            self._helpers[key] = Helper(f"Demanding_{number}", called_as, parameter_names, statement)
        return _Callee(self._helpers[key].name, takes_thread=True, may_raise=callee.may_raise)


def _refusing_statement(number: int, called_as: Signature) -> str:
    statement = f'VOLATILE_PTX("trap; // {REFUSAL_MARK} {number}" ::: "memory");'
    return f"{statement} return {{}};" if called_as.has_result else statement


def _numbered_parameters(signature: Signature) -> list[str]:
    return [f"argument_{number}" for number in range(len(signature.parameters))]
