"""The objects that stand in for CUDA and the GPU under --simulate."""

import re
from pathlib import Path
from typing import Any

from bindgen.errors import InputError
from bindgen.kernels.device.compiling import Device
from bindgen.kernels.setup import Setup, cached_object, render
from bindgen.kernels.steps import in_parallel
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.kernels.units import ENTRY_SUFFIX
from bindgen.system import write_if_changed

_SOURCES = HERE / "simulator"
_DESCRIBED = ("cudaGetErrorName", "cudaGetErrorString", "cuGetErrorString")
_PER_THREAD = re.compile("_pt(ds|sz)$")


def objects(setup: Setup, device: Device | None) -> list[Path]:
    if files := setup.program.cuda_c_files:
        raise InputError(
            f"the simulator runs Ada kernels only, and {files[0].name} is CUDA C. Run it on a GPU."
        )
    unsupported = setup.work / "unsupported.c"
    write_if_changed(unsupported, _unsupported(setup.bindings.manifest["declarations"]))
    made = in_parallel(
        lambda source: cached_object(setup, source), [*sorted(_SOURCES.glob("*.c")), unsupported]
    )
    return made + ([_own_copy(setup, device)] if device else [])


def _supported() -> set[str]:
    return set(re.findall(r"^cudaError_t (\w+)\(", (_SOURCES / "runtime_api.c").read_text(), re.MULTILINE))


def switches(setup: Setup) -> list[str]:
    """The per-thread default stream's symbols are the usual ones here, since nothing waits in a stream."""
    supported = _supported() - {"cudaLaunchKernel"}
    pairs = ((symbol, _PER_THREAD.sub("", symbol)) for symbol in setup.bindings.symbols())
    return [
        "-lm",
        "-lpthread",
        *(f"-Wl,--defsym={own}={usual}" for own, usual in pairs if own != usual in supported),
    ]


def _unsupported(entries: list[dict[str, Any]]) -> str:
    enums: dict[str, dict[int, str]] = {}
    for entry in entries:
        if entry["kind"] == "enumerator" and "enum" in entry:
            enums.setdefault(entry["enum"].removeprefix("enum "), {}).setdefault(
                entry["value"], entry["name"]
            )
    behind = {
        e["name"]: e["c"].split()[-2] for e in entries if e["kind"] == "typedef" and " " in e.get("c", "")
    }

    def refusal(type_name: str) -> int:
        codes = enums.get(type_name) or enums[behind[type_name]]
        ranked = sorted(codes, key=lambda value: (value == 0, len(codes[value])))
        return next(
            (value for value in ranked if re.search("NOT_?SUPPORTED$", codes[value].upper())), ranked[0]
        )

    statuses = {entry["result"]["type"] for entry in entries if entry.get("raises")}
    supported, stubs = _supported(), {}
    for entry in (entry for entry in entries if entry["kind"] == "function" and entry.get("symbol")):
        symbol = entry["symbol"]
        if symbol not in _DESCRIBED and _PER_THREAD.sub("", symbol) not in supported:
            is_text = entry["result"]["abi"] == "*char"
            code = refusal(entry["result"]["type"]) if entry["result"]["type"] in statuses else None
            stubs[symbol] = "UNSUPPORTED" if is_text else code or f'stop("{symbol}")'
    return render(
        "simulator/unsupported.c",
        errors=enums["cudaError"],
        not_supported=refusal("cudaError_t"),
        stubs=stubs,
    )


def _own_copy(setup: Setup, device: Device) -> Path:
    """Only the entries stay global, so that the device's variables are not the host's."""
    names = {kernel.symbol + ENTRY_SUFFIX: f"simulated_{kernel.symbol}" for kernel in device.kernels}
    names |= {name: f"simulated_{name}" for name in device.constants}
    kept = [f"--keep-global-symbol={name}" for name in names.values()]
    names |= {"malloc": "cuda_simulator_malloc", "free": "cuda_simulator_free"}
    symbols = (symbol for unit in device.units.values() for symbol in unit.report.symbols.values())
    from_libdevice = {name for symbol in symbols for name, _ in symbol.uses if name.startswith("__nv_")}
    renamings = [f"--redefine-sym={old}={new}" for old, new in names.items()]
    renamings += (
        f"--redefine-sym={name}={re.sub('^__nv_(fast_)?', '', name)}" for name in sorted(from_libdevice)
    )
    parts = [unit.object for unit in device.units.values()]
    whole = setup.steps.command(device.folder / "whole.o", parts, ["ld", "-r", *parts, "-o", "whole.o"])
    return setup.steps.command(
        device.folder / "own.o", [whole], ["objcopy", *renamings, *kept, "whole.o", "own.o"]
    )
