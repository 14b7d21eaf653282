"""Checks and times kernels, in a process of its own: a failed kernel ends CUDA for its process."""

import functools
import importlib.util
import statistics
from collections import defaultdict
from pathlib import Path

import cupy

ROUNDS = 9
LAUNCHES = 5
BALLAST_BYTES = 1 << 30
WORKLOAD_BYTES = 8 << 30  # The most that one needs, with its reference.


class KernelFault(Exception):
    """A kernel has failed, or its result is wrong."""


@functools.cache
def load(path: Path):
    """The module in that file. Several have the same name, so `import` will not do."""
    specification = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def kernel_names(workloads_file: Path) -> list[str]:
    return [workload.__name__ for workload in load(workloads_file).WORKLOADS]


def room_for_workloads() -> int:
    """How many workloads the GPU's memory can hold at once."""
    return cupy.cuda.runtime.getDeviceProperties(0)["totalGlobalMem"] // WORKLOAD_BYTES


def compile_reference(workloads_file: Path, name: str) -> None:
    """Makes a workload and checks a made-up result, only to have CuPy cache the kernels which that needs."""
    for output in getattr(load(workloads_file), name)().outputs:
        output.fault(cupy.ones_like(output.start))
    cupy.get_default_memory_pool().free_all_blocks()


def launch(module: Path, name: str, workload, results) -> None:
    arguments = [*workload.inputs, *results]
    if module.stem == "cuda_c":
        arguments += workload.sizes
    kernel = getattr(load(module), name)
    kernel(*arguments, grid=workload.grid, block=workload.block)


def check(module: Path, name: str, workload) -> None:
    results = [output.start.copy() for output in workload.outputs]
    try:
        launch(module, name, workload, results)
        load(module).synchronize()
    except Exception as error:
        raise KernelFault(f"{module}: {error}") from None
    for output, result in zip(workload.outputs, results, strict=True):
        if fault := output.fault(result):
            raise KernelFault(f"{module}: {fault}")


def time_one_round(module: Path, name: str, workload, ballast) -> float:
    results = [output.start for output in workload.outputs]
    start = cupy.cuda.Event()
    stop = cupy.cuda.Event()
    # This empties the cache, and keeps the GPU busy while Python queues the launches.
    for _ in range(6):
        ballast += 1
    start.record()
    for _ in range(LAUNCHES):
        launch(module, name, workload, results)
    stop.record()
    stop.synchronize()
    return cupy.cuda.get_elapsed_time(start, stop) / LAUNCHES


def check_and_time(workloads_file: Path, name: str, modules: list[Path]) -> dict[Path, float]:
    """The kernel's milliseconds in each module: the median of rounds in which they take turns."""
    cupy.get_default_memory_pool().free_all_blocks()
    cupy.random.seed(1)
    workload = getattr(load(workloads_file), name)()
    for module in modules:
        check(module, name, workload)
    ballast = cupy.zeros(BALLAST_BYTES // 4, dtype="float32")
    rounds = defaultdict(list)
    for _ in range(ROUNDS):
        for module in modules:
            rounds[module].append(time_one_round(module, name, workload, ballast))
    return {module: statistics.median(times) for module, times in rounds.items()}
