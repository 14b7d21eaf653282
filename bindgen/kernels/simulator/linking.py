"""The objects that stand in for CUDA and the GPU under --simulate."""

import re
from pathlib import Path
from typing import Any

from bindgen.errors import InputError
from bindgen.kernels.setup import Setup, cached_object, render
from bindgen.kernels.simulator.compiling import sanitizer_switches
from bindgen.kernels.steps import in_parallel
from bindgen.system import write_if_changed

_SOURCES = sorted(Path(__file__).parent.glob("*.c"))
_DESCRIBED = ("cudaGetErrorName", "cudaGetErrorString", "cuGetErrorString")
_PER_THREAD = re.compile("_pt(ds|sz)$")


def objects(setup: Setup) -> list[Path]:
    if files := setup.program.cuda_c_files:
        raise InputError(
            f"the simulator runs Ada kernels only, and {files[0].name} is CUDA C. Run it on a GPU."
        )
    unsupported = setup.work / "unsupported.c"
    write_if_changed(unsupported, _unsupported(setup.bindings.manifest["declarations"]))
    return in_parallel(lambda source: cached_object(setup, source), [*_SOURCES, unsupported])


def _supported() -> set[str]:
    text = "\n".join(source.read_text() for source in _SOURCES)
    return set(re.findall(r"^cudaError_t (cuda\w+)\(", text, re.MULTILINE))


def switches(setup: Setup) -> list[str]:
    """The per-thread default stream's symbols are the usual ones here, since nothing waits in a stream."""
    aliased = _supported() - {"cudaLaunchKernel"}  # That one is wrapped, and has an alias in C.
    linker = ["-lm", "-lpthread", *sanitizer_switches()]
    for symbol in setup.bindings.symbols():
        usual = _PER_THREAD.sub("", symbol)
        if symbol != usual and usual in aliased:
            linker.append(f"-Wl,--defsym={symbol}={usual}")
    return linker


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
