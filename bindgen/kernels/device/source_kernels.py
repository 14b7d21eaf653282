"""The functions of the CUDA C that the host launches. Each sets up its thread, and calls the Ada."""

from dataclasses import dataclass, field, replace

from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX, size_by_value
from bindgen.kernels.device.elaboration import ELABORATE
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.sizes import KB, POINTER_BYTES
from bindgen.kernels.device.source_names import Names, line_directive
from bindgen.kernels.device.threads import ThreadNeeds, Threads
from bindgen.kernels.report import Function, Kernel, Parameter

# One thread elaborates, so its secondary stack can be large.
_LEAST_SECONDARY_STACK_OF_ELABORATION = 1024 * KB
_FAT_POINTER_BYTES = 2 * POINTER_BYTES
_FAIL_IF_RAISING = "if (thread->is_raising) fail_with_occurrence(thread, thread->occurrence.origin);"


@dataclass(frozen=True)
class CParameter:
    c_type: str
    size: int
    is_in_place: bool = False  # Whether the Ada reads it where the launch has put it.


@dataclass(frozen=True, kw_only=True)
class CKernel:
    symbol: str
    name: str
    is_own: bool  # Else it elaborates or finalizes.
    launch_bounds: list[int]
    params: list[CParameter]
    # In a second function, the last parameter has the arrays by value. These are their sizes, by the
    # positions of their access values.
    array_sizes: dict[int, int] = field(default_factory=dict)
    needs: ThreadNeeds
    secondary_stack_size: int
    line: str  # A directive.
    statements: list[str]


class KernelWriter:
    def __init__(
        self,
        program: DeviceProgram,
        threads: Threads,
        names: Names,
        secondary_stack_size: int,
        late_stores: list[str],
    ) -> None:
        """The elaboration starts with the statements `late_stores`."""
        self._program = program
        self._threads = threads
        self._names = names
        self._secondary_stack_size = secondary_stack_size
        self._late_stores = late_stores

    def write_all(self, with_bounds: list[Kernel]) -> list[CKernel]:
        """`with_bounds` are the kernels that have a second function."""
        functions = []
        for kernel in self._program.kernels:
            first = self._first_function(kernel)
            functions.append(first)
            if kernel in with_bounds:
                functions.append(self._second_function(kernel, first))
        return functions

    def _first_function(self, kernel: Kernel) -> CKernel:
        is_own = kernel in self._program.own_kernels
        secondary_stack_size = self._secondary_stack_size
        if not is_own:
            secondary_stack_size = max(secondary_stack_size, _LEAST_SECONDARY_STACK_OF_ELABORATION)
        if kernel.symbol == ELABORATE:
            statements = self._elaborating_statements()
        else:
            statements = self._calls_of_roots(kernel, is_usual=False)
        return CKernel(
            symbol=kernel.symbol,
            name=self._names.claim_visible(kernel.symbol),
            is_own=is_own,
            launch_bounds=kernel.launch_bounds,
            params=[_c_parameter(param) for param in kernel.params],
            needs=self._threads.needs_of(kernel),
            secondary_stack_size=secondary_stack_size,
            line=line_directive(kernel.place),
            statements=statements,
        )

    def _second_function(self, kernel: Kernel, first: CKernel) -> CKernel:
        """See by_value.py."""
        array_sizes = {}
        for position, param in enumerate(kernel.params):
            if param.array:
                array_sizes[position] = size_by_value(param.array)
        arrays = CParameter(self._names.claim("Arrays_by_value"), size=sum(array_sizes.values()))
        return replace(
            first,
            symbol=first.symbol + WITH_BOUNDS_SUFFIX,
            name=first.name + WITH_BOUNDS_SUFFIX,
            params=[*first.params, arrays],
            array_sizes=array_sizes,
            statements=self._calls_of_roots(kernel, is_usual=True),
        )

    def _calls_of_roots(self, kernel: Kernel, is_usual: bool) -> list[str]:
        arguments = [f"ptr(&argument_{number})" for number in range(len(kernel.params))]
        return [self._call(root, arguments, is_usual) for root in self._program.roots_of(kernel.symbol)]

    def _elaborating_statements(self) -> list[str]:
        statements = list(self._late_stores)
        for step in self._program.elaboration.steps:
            if isinstance(step, Function):
                statements.append(self._call(step, arguments=[], is_usual=False))
            else:
                counter = self._names.variables[step]
                statements.append(f"PART(i16, &{counter}) = 1;")
        return statements

    def _call(self, root: Function, arguments: list[str], is_usual: bool) -> str:
        variant = self._threads.propagation.variant(root)
        all_arguments = ", ".join(["thread", *arguments])
        call = f"{self._names.of_function(variant, is_usual)}({all_arguments});"
        if variant.propagates:
            return f"{call} {_FAIL_IF_RAISING}"
        return call


def _c_parameter(param: Parameter) -> CParameter:
    """Pointers keep their type, by which NVIDIA's compiler knows that they point to global memory."""
    size = max(param.size, 1)  # C has no empty objects.
    is_access = param.type["kind"] == "access"
    if param.array or (is_access and size == _FAT_POINTER_BYTES):
        return CParameter("FatPointer", size)
    if is_access:
        return CParameter("ptr", size)
    return CParameter(f"Bytes<{size}, {param.align}>", size, is_in_place=True)
