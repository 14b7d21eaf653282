"""Kernels in `.cu` files: nvcc compiles them, and each gets an Ada spec and a Python launcher."""

import json
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from bindgen.kernels.cuda_c.dependencies import architecture_switches, files_read, run_nvcc
from bindgen.kernels.report import Kernel, Parameter, Place
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.steps import make
from bindgen.kernels.toolchain import cuda_tools
from bindgen.plan.names import Scope, ada_identifier, ada_members
from bindgen.support.files import write_if_changed
from bindgen.support.progress import progress

_ENTRY = re.compile(r"\.visible \.entry (\w+)\(([^)]*)\)")
_PARAMETER = re.compile(r"\.param (?:\.align \d+ )?\.[a-z](\d+) [^,\[]*(?:\[(\d+)\])?")


@dataclass(frozen=True)
class ForeignKernel:
    source: Path
    name: str
    kernel: Kernel

    @property
    def entity(self) -> str:
        return f"{_package(self.source)}__{ada_identifier(self.name)}".lower()


def _package(source: Path) -> str:
    return ada_identifier(re.sub(r"[\W_]+", "_", source.stem).strip("_").title() + "_Cu")


def _nvcc(setup: Setup, source: Path, suffix: str, switches: list[str]) -> Path:
    output = setup.work / "cuda_c" / f"{source.stem}{suffix}"
    command = [setup.tools.nvcc(), *switches, "-O3", "-lineinfo", source, "-o", output.name]
    return make(output, files_read(setup, source), command, lambda: run_nvcc(setup, source, command))


def object_of(setup: Setup, source: Path) -> Path:
    """It registers its own kernels, under the address of their stubs on the host."""
    for_host = [f"-Xcompiler={switch}" for switch in setup.position_switches]
    return _nvcc(setup, source, ".o", ["-c", *for_host, *architecture_switches(setup)])


def spec_name(source: Path) -> str:
    return f"{_package(source).lower()}.ads"


def fatbin(setup: Setup, source: Path) -> Path:
    return _nvcc(setup, source, ".fatbin", ["-fatbin", *architecture_switches(setup)])


def read(setup: Setup) -> list[ForeignKernel]:
    found = []
    for source in setup.cuda_c_files:
        oldest = cuda_tools.architectures(setup.options.architectures)[0]
        ptx = _nvcc(setup, source, ".ptx", ["-ptx", f"-arch=sm_{oldest}"])
        described = ptx.with_suffix(".json")
        describe = partial(_describe, setup, source, ptx, described)
        make(described, [ptx, Path(__file__), *files_read(setup, source)], None, describe)
        for symbol, name, line, params in json.loads(described.read_text()):
            listed = [Parameter(param, kind["bits"] // 8, kind["align"], kind) for param, kind in params]
            kernel = Kernel(symbol=symbol, entity=name, place=Place(source.name, line), params=listed)
            found.append(ForeignKernel(source, name, kernel))
    return found


def _describe(setup: Setup, source: Path, ptx: Path, output: Path) -> None:
    """nvcc says which kernels there are and how large each parameter is. libclang must agree with it."""
    from bindgen.parse.kernel_types import prototypes

    sizes = {
        symbol: [int(bits) * int(count or 1) for bits, count in _PARAMETER.findall(params)]
        for symbol, params in _ENTRY.findall(ptx.read_text(errors="replace"))
    }
    search = setup.steps.run([setup.gnat.need("g++"), "-xc++", "-E", "-v", "-"], ptx.parent).stderr
    folders = [
        Path(line.strip()) for line in search.partition("<...>")[2].splitlines() if line.startswith(" /")
    ]
    own = [folder for folder in folders if not folder.resolve().is_relative_to(setup.gnat.home.resolve())]
    parsed, usable = prototypes(source, [*setup.tools.toolkit.include_dirs, *own], list(sizes)), []
    for symbol, expected in sizes.items():
        if (found := parsed.get(symbol)) and [kind.get("bits") for _, kind in found.params] == expected:
            usable.append((symbol, *found))
        else:
            progress(
                f"warning: {source.name}: kernel {symbol} gets no spec: it is a template, or a parameter "
                "is no number, pointer or plain struct."
            )
    output.write_text(json.dumps(usable))


def write_specs(setup: Setup, kernels: list[ForeignKernel], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    vectors = {
        entry["name"]: entry["host"]
        for entry in setup.bindings.manifest["declarations"]
        if entry["kind"] == "typedef" and entry.get("host", "").startswith("CUDA.Vector_Types.")
    }
    texts = {
        spec_name(source): _Spec(vectors).text(source, [k for k in kernels if k.source == source])
        for source in setup.cuda_c_files
    }
    for stale in (path for path in folder.iterdir() if path.name not in texts):
        stale.unlink()
    for name, text in texts.items():
        write_if_changed(folder / name, text)


class _Spec:
    def __init__(self, vectors: dict[str, str]) -> None:
        self._vectors = vectors
        self._scope = Scope(True)
        self._names: dict[str, str] = {}
        self._types: list[dict[str, Any]] = []

    def text(self, source: Path, kernels: list[ForeignKernel]) -> str:
        self._package = _package(source)
        self._scope = Scope(True, ("CUDA", self._package, *(ada_identifier(each.name) for each in kernels)))
        procedures = []
        for each in kernels:
            names = ada_members([param.name for param in each.kernel.params], ["CUDA", self._package])
            marks = [self._mark(param.type) for param in each.kernel.params]
            procedures.append(
                (ada_identifier(each.name), each.kernel.symbol, list(zip(names, marks, strict=True)))
            )
        return render(
            "cuda_c/cuda_c.ads",
            file=source.name,
            package=self._package,
            types=self._types,
            procedures=procedures,
        )

    def _mark(self, kind: dict[str, Any]) -> str:
        match kind["kind"]:
            case "float":
                return "Standard.Float" if kind["bits"] == 32 else "Standard.Long_Float"
            case "boolean":
                return "Interfaces.C.C_bool"
            case "integer" if kind["bits"] == 32 and kind["first"]:
                return "Standard.Integer"
            case "integer":
                return f"Interfaces.{'Integer' if kind['first'] else 'Unsigned'}_{kind['bits']}"
            case "address":
                return "System.Address"
            case "access":
                return f"access {'constant ' * kind['constant']}{self._mark(kind['target'])}"
        return self._vectors.get(kind.get("name", "")) or f"{self._package}.{self._declared(kind)}"

    def _declared(self, kind: dict[str, Any]) -> str:
        key = json.dumps(kind)
        if key not in self._names:
            if kind["kind"] == "array":
                parts: dict[str, Any] = {
                    "element": self._mark(kind["element"]),
                    "last": kind["indices"][0]["last"],
                }
                wanted = f"{parts['element'].rpartition('.')[2]}_Array_{parts['last'] + 1}"
            else:
                parts = {"components": self._components(kind)}
                wanted = ada_identifier(re.sub(r"\W+", "_", kind["name"]).strip("_"))
            self._names[key] = self._scope.claim(wanted, f"{wanted}_T")
            self._types.append(kind | parts | {"name": self._names[key]})
        return self._names[key]

    def _components(self, record: dict[str, Any]) -> list[dict[str, Any]]:
        """Each with its name and its subtype mark in Ada."""
        components = record["components"]
        names = ada_members([component["name"] for component in components], ["CUDA", self._package])
        return [
            component | {"name": name, "mark": self._mark(component["type"])}
            for name, component in zip(names, components, strict=True)
        ]
