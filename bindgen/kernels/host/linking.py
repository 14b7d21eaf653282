"""What bindgen adds to the link of a program that has kernels: its runtime, and calls that it intercepts."""

import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device.imports import Import
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.stack import StackNeed
from bindgen.kernels.host.tables import tables_object
from bindgen.kernels.report import Function
from bindgen.kernels.setup import Setup, cached_object, render
from bindgen.kernels.toolchain.c_library import is_in_c_library
from bindgen.system import write_if_changed

RUNTIME = Path(__file__).parent / "runtime"
_SOURCES = ("lifetime.c", "settings.c", "failures.c", "by_value.c")
# The linker puts the functions of those files before these.
_WRAPPED = (
    "main",
    "cudaLaunchKernel",
    "cudaLaunchKernel_ptsz",
    "cudaDeviceReset",
    "cudaDeviceSetLimit",
    "cudaGetErrorString",
    "cuGetErrorString",
    "cudaFuncSetAttribute",
    "cudaFuncSetCacheConfig",
    "cudaFuncSetSharedMemConfig",
    "cudaFuncGetAttributes",
    "cudaGetFuncBySymbol",
    "cudaGetKernel",
    "cudaGraphKernelNodeGetParams",
    "cudaGraphNodeGetParams",
)
# cudaFree waits too, but finalization calls it, where no exception may escape.
_WAITING_CALL = re.compile(
    r"cu(da)?((Device|Thread|Ctx|Stream|Event)Synchronize|(Stream|Event)Query|Memcpy(?!.*Async))"
)


@dataclass(frozen=True)
class Additions:
    objects: list[Path]
    switches: list[str]


def known_bounds(setup: Setup) -> Additions:
    """For a program with no kernels too: its allocators cannot know that."""
    switches = ["-Wl,--wrap=cudaFree", "-Wl,--wrap=cudaFreeHost"]
    return Additions([cached_object(setup, RUNTIME / "known_bounds.c")], switches)


def runtime_for(setup: Setup, program: DeviceProgram | None, stack: StackNeed) -> Additions:
    objects = [tables_object(setup, program, stack)]
    objects += [cached_object(setup, RUNTIME / name) for name in _SOURCES]
    waiting_calls = _waiting_calls(setup) if setup.options.survives_failures else {}
    device_only = _device_only(program) if program else []
    if waiting_calls or device_only:
        source = setup.work / "stand_ins.c"
        write_if_changed(
            source, render("host/stand_ins.c", device_only=device_only, waiting_calls=waiting_calls)
        )
        objects.append(cached_object(setup, source))
    return Additions(objects, [f"-Wl,--wrap={function}" for function in (*_WRAPPED, *waiting_calls)])


def _waiting_calls(setup: Setup) -> dict[str, int]:
    """With the number of each one's parameters."""
    functions = (entry for entry in setup.bindings.manifest["declarations"] if entry["kind"] == "function")
    return {
        entry["symbol"]: len(entry["params"])
        for entry in functions
        if entry.get("symbol") and _WAITING_CALL.match(entry["symbol"])
    }


def _device_only(program: DeviceProgram) -> list[str]:
    symbols = set()
    for use, target in program.reach.uses():
        if Import.of(use).may_be_cuda_c and not isinstance(target, Function):
            symbols.add(use.symbol)
    return sorted(symbol for symbol in symbols if not is_in_c_library(symbol))
