"""What each function does with exceptions, and what each kernel must set up in its Thread for that."""

from dataclasses import dataclass

from bindgen.kernels.device.intrinsics import PreludeFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.propagation import Propagation, Variant, with_their_callers
from bindgen.kernels.device.stack import recursive_functions
from bindgen.kernels.options import Options
from bindgen.kernels.report import Function, Kernel, Trait


@dataclass(frozen=True)
class ThreadNeeds:
    exceptions: bool
    message: bool  # A MessageBuffer, for a message that is computed at run time.
    buffers: bool  # The ExceptionBuffers, for the prelude's functions that take the thread.
    secondary_stack: bool
    objects: bool  # An area for objects of run-time size.
    stack_limit: bool  # For the tests in recursive functions.

    @property
    def is_empty(self) -> bool:
        return not (self.exceptions or self.secondary_stack or self.objects or self.stack_limit)


class Threads:
    def __init__(self, program: DeviceProgram, options: Options) -> None:
        self._program = program
        functions = program.calls.functions
        self.recursive = recursive_functions(program.calls)
        self._using_buffers = {each for each in functions if self._passes_thread_to_prelude(each)}
        raising = {each for each in functions if "raises" in each.traits}
        roots = [root for kernel in program.kernels for root in program.roots_of(kernel.symbol)]
        always = _libraries_that_must_propagate(program, roots)
        for function in functions:
            # After a fatal failure, nothing is left that a finalization could matter to.
            must_finalize = options.survives_failures and "finalizes" in function.traits
            if "handles" in function.traits or must_finalize:
                always.add(function)
        self.propagation = Propagation(
            program.calls,
            roots=roots,
            raising=raising | self.recursive | self._using_buffers,
            always=always,
            allows_two_variants=not options.is_for_debugger,  # It knows one place for each subprogram.
        )

    def blames_caller(self, callee: Function, caller: Variant) -> bool:
        """Whether the user's code calls a library that fails on the spot, and so must be told the line."""
        is_users_call = not self._program.is_in_library(caller.function)
        return is_users_call and self._fails_in_library(self.propagation.variant(callee, caller))

    def _fails_in_library(self, variant: Variant) -> bool:
        may_fail = variant.function in self.propagation.may_raise and not variant.propagates
        return may_fail and self._program.is_in_library(variant.function)

    def needs_of(self, kernel: Kernel) -> ThreadNeeds:
        return self._needs_of(self.propagation.reached_from(self._program.roots_of(kernel.symbol)))

    @property
    def needs_of_all(self) -> ThreadNeeds:
        return self._needs_of(self.propagation.variants)

    def _needs_of(self, variants: list[Variant]) -> ThreadNeeds:
        functions = {variant.function for variant in variants}
        traits: set[Trait] = {trait for function in functions for trait in function.traits}
        propagating = [variant.function for variant in variants if variant.propagates]
        buffers = not functions.isdisjoint(self._using_buffers)
        fails_in_library = any(self._fails_in_library(variant) for variant in variants)
        computes_message = any("computes message" in function.traits for function in propagating)
        return ThreadNeeds(
            exceptions=bool(propagating) or buffers or fails_in_library,
            message=buffers or computes_message,
            buffers=buffers,
            secondary_stack="uses secondary stack" in traits,
            objects="grows stack" in traits,
            stack_limit=not functions.isdisjoint(self.recursive),
        )

    def _passes_thread_to_prelude(self, function: Function) -> bool:
        targets = self._program.reach.targets[function]
        return any(isinstance(target, PreludeFunction) and target.takes_thread for target in targets)


def _libraries_that_must_propagate(program: DeviceProgram, roots: list[Function]) -> set[Function]:
    """A failure names the user's line. A call can tell that to a library only if it stays within libraries.

    From any other, the exception goes back to the user's code, and gets the line there.
    """
    calls = program.calls
    libraries = set(filter(program.is_in_library, calls.functions))
    ways_out = [each for each in calls.functions if each not in libraries or each.indirect_calls]
    leading_out = with_their_callers(calls, ways_out)
    entered_without_line = {*calls.addressed, *roots}
    return libraries & (leading_out | entered_without_line)
