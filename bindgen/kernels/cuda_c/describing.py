"""Which kernels a .cu file has, and what they take.

nvcc's PTX says which there are, and how large each parameter is. It has no names or types, so those come from
libclang, which must agree with it on the sizes.
"""

import json
import re
from functools import partial
from pathlib import Path

from bindgen.kernels.cuda_c.dependencies import files_read
from bindgen.kernels.report import Json, Kernel, Parameter, Place
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import make
from bindgen.support.progress import progress

# .visible .entry saxpy(.param .u32 saxpy_param_0, .param .align 4 .b8 saxpy_param_1[8])
_ENTRY = re.compile(r"\.visible \.entry (?P<symbol>\w+)\((?P<params>[^)]*)\)")
_PARAMETER = re.compile(r"\.param (?:\.align \d+ )?\.[a-z](?P<bits>\d+) [^,\[]*(?:\[(?P<count>\d+)\])?")


def kernels_in(setup: Setup, source: Path, ptx: Path) -> list[Kernel]:
    """Those that Ada and Python can launch. The entity of each is its name in C++."""
    kept = ptx.with_suffix(".json")
    inputs = [ptx, Path(__file__), *files_read(setup, source)]
    make(kept, inputs, how=None, work=partial(_describe, setup, source, ptx, kept))
    return [_kernel_of(described, source) for described in json.loads(kept.read_text())]


def _kernel_of(described: Json, source: Path) -> Kernel:
    params = [
        Parameter(name=name, size=its_type["bits"] // 8, align=its_type["align"], type=its_type)
        for name, its_type in described["params"]
    ]
    return Kernel(
        symbol=described["symbol"],
        entity=described["name"],
        place=Place(source.name, described["line"]),
        params=params,
    )


def _describe(setup: Setup, source: Path, ptx: Path, output: Path) -> None:
    from bindgen.parse.kernel_types import prototypes

    bits_by_symbol = _bits_of_parameters(ptx.read_text(errors="replace"))
    include_dirs = [*setup.tools.toolkit.include_dirs, *_system_include_dirs(setup, ptx.parent)]
    parsed = prototypes(source, include_dirs, list(bits_by_symbol))
    usable = []
    for symbol, bits_in_ptx in bits_by_symbol.items():
        found = parsed.get(symbol)
        if found and bits_in_ptx == [its_type.get("bits") for _, its_type in found.params]:
            usable.append({"symbol": symbol, "name": found.name, "line": found.line, "params": found.params})
        else:
            progress(
                f"warning: {source.name}: kernel {symbol} gets no spec: it is a template, or a parameter "
                "is no number, pointer or plain struct."
            )
    output.write_text(json.dumps(usable))


def _bits_of_parameters(ptx: str) -> dict[str, list[int]]:
    """By each kernel's symbol. PTX declares a struct as an array of bytes."""
    bits_by_symbol = {}
    for entry in _ENTRY.finditer(ptx):
        params = _PARAMETER.finditer(entry["params"])
        bits_by_symbol[entry["symbol"]] = [int(param["bits"]) * int(param["count"] or 1) for param in params]
    return bits_by_symbol


def _system_include_dirs(setup: Setup, cwd: Path) -> list[Path]:
    """Those that g++ searches, without that of its own headers. It tells them only in the log of -v."""
    log = setup.steps.run([setup.gnat.need("g++"), "-xc++", "-E", "-v", "-"], cwd).stderr
    _, _, listed = log.partition("<...>")  # From "#include <...> search starts here:".
    folders = [Path(line.strip()) for line in listed.splitlines() if line.startswith(" /")]
    return [folder for folder in folders if not folder.resolve().is_relative_to(setup.gnat.home.resolve())]
