"""The C that stands in for CUDA and the GPU under --simulate."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from bindgen.kernels.setup import render

SOURCES = sorted(Path(__file__).parent.glob("*.c"))
# What a program's CUDA C calls, as objcopy's pattern.
SYMBOLS_FOR_KERNELS = "cuda_simulator_*"
_DESCRIBED = ("cudaGetErrorName", "cudaGetErrorString", "cuGetErrorString")
_PER_THREAD = re.compile("_pt(ds|sz)$")


@cache
def _supported() -> set[str]:
    text = "\n".join(source.read_text() for source in SOURCES)
    return set(re.findall(r"^cudaError_t (cuda\w+)\(", text, re.MULTILINE))


def aliases(symbols: list[str]) -> dict[str, str]:
    """The per-thread default stream's symbols are the usual ones here, since nothing waits in a stream."""
    usual = {symbol: _PER_THREAD.sub("", symbol) for symbol in symbols}
    return {symbol: name for symbol, name in usual.items() if symbol != name and name in _supported()}


def unsupported_calls(entries: list[dict[str, Any]]) -> str:
    """The C for all else that the manifest's entries declare."""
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
