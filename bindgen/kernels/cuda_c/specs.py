"""The Ada package of each .cu file, which imports its kernels and declares the types that they take."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.cuda_c import compiling
from bindgen.kernels.report import Json, Kernel
from bindgen.kernels.setup import Setup, render
from bindgen.plan.names import Scope, ada_identifier, ada_members
from bindgen.support.files import write_if_changed


@dataclass(frozen=True)
class _Formal:
    name: str
    mark: str


@dataclass(frozen=True, kw_only=True)
class _Procedure:
    name: str
    symbol: str
    params: list[_Formal]


@dataclass(frozen=True, kw_only=True)
class _ArrayType:
    kind = "array"
    name: str
    element: str
    last: int


@dataclass(frozen=True, kw_only=True)
class _Component:
    name: str
    mark: str
    first_bit: int
    bits: int


@dataclass(frozen=True, kw_only=True)
class _RecordType:
    kind = "record"
    name: str
    components: list[_Component]
    align: int
    bits: int


def spec_name(source: Path) -> str:
    return f"{_package_name(source).lower()}.ads"


def write_specs(setup: Setup, folder: Path) -> None:
    """Afterwards the folder has one for each of the build's .cu files, and nothing else."""
    foreign = compiling.read(setup)
    vector_types = _vector_types(setup)
    texts = {}
    for source in setup.cuda_c_files:
        kernels = [each.kernel for each in foreign if each.source == source]
        texts[spec_name(source)] = _Spec(source, kernels, vector_types).text()

    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.name not in texts:
            path.unlink()
    for name, text in texts.items():
        write_if_changed(folder / name, text)


def _package_name(source: Path) -> str:
    """My_Kernels_Cu for my-kernels.cu."""
    words = re.sub(r"[\W_]+", "_", source.stem).strip("_")
    return ada_identifier(f"{words.title()}_Cu")


def _vector_types(setup: Setup) -> dict[str, str]:
    """The bindings' name for each of C's, such as CUDA.Vector_Types.Float4 for float4."""
    return {
        entry["name"]: entry["host"]
        for entry in setup.bindings.manifest["declarations"]
        if entry["kind"] == "typedef" and entry.get("host", "").startswith("CUDA.Vector_Types.")
    }


class _Spec:
    """Its methods take types as parse/kernel_types.py has described them."""

    def __init__(self, source: Path, kernels: list[Kernel], vector_types: dict[str, str]) -> None:
        self._source = source
        self._kernels = kernels
        self._vector_types = vector_types
        self._package = _package_name(source)
        # Subtype marks start with these, so nothing may hide them.
        self._roots = ["CUDA", self._package]
        procedure_names = [ada_identifier(kernel.entity) for kernel in kernels]
        self._scope = Scope(fold_case=True, taken=[*self._roots, *procedure_names])
        self._types: dict[str, _ArrayType | _RecordType] = {}  # By description. Each follows its parts.

    def text(self) -> str:
        procedures = [self._procedure(kernel) for kernel in self._kernels]
        return render(
            "cuda_c/cuda_c.ads",
            file=self._source.name,
            package=self._package,
            types=list(self._types.values()),
            procedures=procedures,
        )

    def _procedure(self, kernel: Kernel) -> _Procedure:
        names = ada_members([param.name for param in kernel.params], self._roots)
        params = [
            _Formal(name, self._mark(param.type)) for name, param in zip(names, kernel.params, strict=True)
        ]
        return _Procedure(name=ada_identifier(kernel.entity), symbol=kernel.symbol, params=params)

    def _mark(self, described: Json) -> str:
        """The type as Ada names it. An array or a record is declared when it is first named."""
        match described["kind"]:
            case "float":
                return "Standard.Float" if described["bits"] == 32 else "Standard.Long_Float"
            case "boolean":
                return "Interfaces.C.C_bool"
            case "integer":
                return _integer_mark(described["bits"], is_signed=described["first"] < 0)
            case "address":
                return "System.Address"
            case "access" if described["constant"]:
                return f"access constant {self._mark(described['target'])}"
            case "access":
                return f"access {self._mark(described['target'])}"
        if vector_type := self._vector_types.get(described.get("name", "")):
            return vector_type
        key = json.dumps(described)
        if key not in self._types:
            is_array = described["kind"] == "array"
            self._types[key] = self._array_type(described) if is_array else self._record_type(described)
        return f"{self._package}.{self._types[key].name}"

    def _array_type(self, described: Json) -> _ArrayType:
        element = self._mark(described["element"])
        _, _, simple_name = element.rpartition(".")
        (index,) = described["indices"]
        length = index["last"] + 1
        name = self._claimed(f"{simple_name}_Array_{length}")
        return _ArrayType(name=name, element=element, last=index["last"])

    def _record_type(self, described: Json) -> _RecordType:
        members = described["components"]
        names = ada_members([member["name"] for member in members], self._roots)
        components = [
            _Component(
                name=name, mark=self._mark(member["type"]), first_bit=member["first_bit"], bits=member["bits"]
            )
            for name, member in zip(names, members, strict=True)
        ]
        words = re.sub(r"\W+", "_", described["name"]).strip("_")  # Of a name such as outer::Pair<int>.
        return _RecordType(
            name=self._claimed(ada_identifier(words)),
            components=components,
            align=described["align"],
            bits=described["bits"],
        )

    def _claimed(self, wanted: str) -> str:
        return self._scope.claim(wanted, f"{wanted}_T")


def _integer_mark(bits: int, is_signed: bool) -> str:
    if not is_signed:
        return f"Interfaces.Unsigned_{bits}"
    return "Standard.Integer" if bits == 32 else f"Interfaces.Integer_{bits}"
