"""Which functions note the bounds of the array that they return. See ../plugin/cuda_c/array_results.h."""

from bindgen.kernels.device.reach import Reach, Target
from bindgen.kernels.report import Function


def functions_that_note_bounds(reach: Reach) -> set[Function]:
    """Those whose every result lies on the secondary stack: they make it there, or pass on one of another."""
    sources: dict[Function, list[Target]] = {}
    for function, targets in reach.targets.items():
        if isinstance(function, Function) and function.passes_on_results_of is not None:
            sources[function] = [targets[number] for number in function.passes_on_results_of]

    noting: set[Function] = set()
    while True:
        undecided = sources.keys() - noting
        found = [function for function in undecided if noting.issuperset(sources[function])]
        if not found:
            return noting
        noting.update(found)
