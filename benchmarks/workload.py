"""What a kernel is given, and how its results are checked. Each set's workloads.py is written with this."""

from dataclasses import dataclass
from types import EllipsisType

import cupy

# No kernel has these among its results.
POISONS = {"float32": float("nan"), "float64": float("nan"), "int32": -(2**31), "uint32": 0, "uint8": 255}

# Where a reference for all would be slow, it covers every 997th row. A prime meets every lane of a warp.
SAMPLE = slice(None, None, 997)


@dataclass(frozen=True)
class Output:
    """An array that a kernel writes."""

    start: cupy.ndarray  # What it holds before the launch.
    expected: cupy.ndarray
    part: slice | tuple[slice, ...] | EllipsisType = ...  # What `expected` covers.
    tolerance: float = 1e-4  # A share of the largest expected value. Integers must be exact.

    def fault(self, result: cupy.ndarray) -> str | None:
        """What is wrong with the result, if anything is."""
        poison = POISONS[result.dtype.name]
        is_float = result.dtype.kind == "f"
        unwritten = cupy.isnan(result.ravel()) if is_float else result.ravel() == poison
        if unwritten.any():
            return "an element is NaN, or was not written"
        if result[self.part].shape != self.expected.shape:
            return "the reference has another shape"
        expected = double(self.expected).ravel()
        error = float(abs(double(result[self.part]).ravel() - expected).max())
        allowed = self.tolerance * float(abs(expected).max()) if is_float else 0.0
        if error <= allowed:
            return None
        return f"an element is off by {error:.3g}, where {allowed:.3g} is allowed"


@dataclass(frozen=True)
class Workload:
    """A launch. The kernel takes the inputs and then the outputs. In CUDA C it takes the sizes after them."""

    inputs: list
    outputs: list[Output]
    sizes: list[int]
    grid: int | tuple[int, ...]
    block: int | tuple[int, ...]


def uniform(*shape, low=0.0, high=1.0, dtype="float32"):
    values = cupy.random.random(shape, dtype=dtype)
    values *= high - low
    values += low
    return values


def integers(*shape, low, high, dtype="int32"):
    """Random integers from `low` to `high`, which is included."""
    values = uniform(*shape, low=low, high=high + 1, dtype="float64")
    return values.clip(low, high, out=values).astype(dtype)


def poisoned(*shape, dtype="float32"):
    return cupy.full(shape, POISONS[dtype], dtype=dtype)


def double(values):
    return values.astype("float64")
