"""Compiles the Ada of a snapshot, and reads what GNAT made of each declaration."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from bindgen.plan.ada.items import file_stem
from bindgen.support.errors import JobError
from bindgen.verify.ada_text import AdaText, Profile, read_ada
from bindgen.verify.answers import TYPED_FORMS
from bindgen.verify.declarations import Bound, Key
from bindgen.verify.described import Function, Pointer, Reference, Type
from bindgen.verify.dwarf import DESCRIBING_SWITCHES, Node, declarations_in
from bindgen.verify.dwarf_types import AdaTypes
from bindgen.verify.findings import ADA_LAYERS, Entry, Layer
from bindgen.verify.subject import TYPE_KINDS, Subject
from bindgen.verify.toolchain import PROBES, Command, Line, compile_probes, with_clauses

_SOURCE_FOLDERS = ("ada/thin", "ada/host")
_GNATMAKE_SWITCHES = (
    "-q",
    "-j0",
    f"-gnatec={PROBES / 'verify.adc'}",
    "-k",  # Go on after a unit with errors,
    "-gnatm9999",  # and report all of them.
    "-gnatws",  # No warnings,
    "-gnatyN",  # no rules of style,
    "-gnatp",  # and no checks, which a value that is made of a pattern could fail.
)
_MOST_EXTRA_ARGUMENTS = 4
_HOMONYM_NUMBER = re.compile(r"(__\d+)+$")


@dataclass
class Import:
    symbol: str
    function: Function
    written: Profile | None
    name: str  # In lower case, without its package.
    of_shim: "Import | None" = None  # It has a body that calls this, since Ada cannot pass its values.


@dataclass
class Body:
    """A subprogram that is no import."""

    imports: list[Import]
    objects: dict[str, Type]  # Its parameters and variables.


@dataclass
class AdaUnits:
    bound: Bound = field(default_factory=lambda: Bound(ADA_LAYERS))
    specs: dict[str, AdaText] = field(default_factory=dict)  # By the unit's name, in lower case.
    bodies: dict[str, list[Body]] = field(default_factory=dict)  # By the full name, in lower case.
    imports: dict[int, Import] = field(default_factory=dict)  # The thin functions that are imports.
    variadic_calls: dict[tuple[int, str], Import] = field(default_factory=dict)  # By entry and generic.
    by_value: dict[Key, Type] = field(default_factory=dict)  # Each record as a parameter of a C function.

    def spec_of(self, full_name: str) -> tuple[AdaText, str]:
        """The text of its package, and its key there."""
        unit, _, name = full_name.lower().rpartition(".")
        return self.specs.get(unit, AdaText()), name


def gnatmake(subject: Subject) -> list[str]:
    folders = [PROBES, *(subject.out / folder for folder in _SOURCE_FOLDERS)]
    return [subject.tools.gnatmake(), *_GNATMAKE_SWITCHES, *(f"-aI{folder}" for folder in folders)]


def describe_ada(subject: Subject) -> AdaUnits:
    """The objects stay in the folder `ada`, for the probe that runs."""
    _check_project(subject)
    files: dict[str, Path] = {}
    for folder in _SOURCE_FOLDERS:
        files |= {path.name: path for path in sorted((subject.out / folder).glob("*.ad[sb]"))}
    units = AdaUnits()
    for entry in subject.entries:
        for layer in ADA_LAYERS:
            unit, _, _ = layer.name_of(entry).lower().rpartition(".")
            if unit and unit not in units.specs:
                spec = f"{file_stem(unit)}.ads"
                if spec not in files:
                    raise JobError(f"{subject.out} lacks {spec}. Generate the snapshot again.")
                units.specs[unit] = read_ada(files[spec])

    probes = _probes(subject, units)
    objects = _compile(subject, units, probes, files)
    reader = _Reader(subject, units, files)
    for nodes in declarations_in(objects):
        reader.read(nodes)
    return units


def _check_project(subject: Subject) -> None:
    """gprclean reads it without a compiler, and with -n it touches nothing. Verifying needs no gprbuild."""
    project = subject.out / f"ada/{subject.manifest['name']}_bindings.gpr"
    if gprclean := shutil.which("gprclean"):
        configuration = [Line("configuration project Nothing is end Nothing;")]
        compile_probes(
            subject.folder("project"),
            sources={"nothing.cgpr": configuration},
            commands=[[gprclean, "-n", "-q", "--config=nothing.cgpr", f"-P{project}"]],
            failure_means=f"gprbuild cannot read {project}",
        )


def _compile(
    subject: Subject, units: AdaUnits, probes: dict[str, list[Line]], files: dict[str, Path]
) -> list[Path]:
    """Gives the objects that describe the declarations."""
    folder = subject.folder("ada")
    compiler_switches = [*DESCRIBING_SWITCHES, "-fgnat-encodings=minimal"]
    if subject.manifest.get("cuda_version"):  # Its written Ada has storage models.
        compiler_switches.append(subject.tools.switch_for_extensions())
    failure_means = f"the Ada of {subject.out} does not compile"
    command: Command = [*gnatmake(subject), "-c", *probes, "-cargs", *compiler_switches]
    # A declaration that a probe cannot name stays without a type, which is reported.
    compile_probes(folder, probes, [command], failure_means)

    # The other units only have to be legal.
    others = []
    for name, path in files.items():
        has_body = name.endswith(".ads") and path.with_suffix(".adb").name in files
        if not has_body and not (folder / name).with_suffix(".o").exists():
            others.append(name)
    if others:
        command = [*gnatmake(subject), "-u", "-gnatc", *others, "-cargs", *compiler_switches]
        compile_probes(subject.folder("ada_legality"), {}, [command], failure_means)

    stems = [file_stem(unit) for unit in units.specs] + [Path(probe).stem for probe in probes]
    return [folder / f"{stem}.o" for stem in stems]


def _probes(subject: Subject, units: AdaUnits) -> dict[str, list[Line]]:
    """GNAT describes only what it compiles. These name the rest: subtypes, generics, imported constants."""
    lines: list[Line] = []
    constants: dict[str, list[Line]] = {}
    for index, entry in enumerate(subject.entries):
        for layer in ADA_LAYERS:
            full_name = layer.name_of(entry)
            spec, name = units.spec_of(full_name)
            slot = index * len(ADA_LAYERS) + ADA_LAYERS.index(layer)
            if full_name and entry["kind"] in TYPE_KINDS:
                lines.append(Line(_naming_type(slot, entry, f"Standard.{full_name}"), slot))
            elif _is_object(entry) and name in spec.constants:
                unit, _, _ = full_name.rpartition(".")
                text = f"Bindgen_Object_{slot} : {spec.constants[name].mark} with Import;"
                constants.setdefault(unit, []).append(Line(text, slot))
            elif entry.get("variadic") and layer == Layer.THIN_ADA:
                lines += [Line(text) for text in _instances(index, full_name, spec)]

    withs = with_clauses(["Interfaces.C", *units.specs])
    probes = {"bindgen_types.ads": [*withs, Line("package Bindgen_Types is"), *lines, Line("end;")]}
    for unit, declarations in constants.items():
        # A child unit sees every name exactly as its parent's declarations do.
        child = f"{unit}.Bindgen_Objects"
        probes[f"{file_stem(child)}.ads"] = [Line(f"package {child} is"), *declarations, Line("end;")]
    return probes


def _is_object(entry: Entry) -> bool:
    return entry["kind"] == "variable" or entry.get("form") in TYPED_FORMS


def _naming_type(slot: int, entry: Entry, mark: str) -> str:
    by_value = f"; Bindgen_Value : {mark}" if "fields" in entry else ""
    params = f"Bindgen_Pointer : access {mark}{by_value}"
    return f"procedure Bindgen_Type_{slot} ({params}) with Import, Convention => C;"


def _instances(index: int, function: str, spec: AdaText) -> Iterator[str]:
    for count in range(1, _MOST_EXTRA_ARGUMENTS + 1):
        generic = f"{function}_Plus_{count}"
        if generic.lower().rpartition(".")[2] in spec.generics:
            actuals = ", ".join(["Standard.Interfaces.C.int"] * count)
            yield f"package Bindgen_Plus_{index}_{count} is new Standard.{generic} ({actuals});"


class _Reader:
    """Fills the units from debugging information."""

    _OF_PROBE = re.compile(r".*__bindgen_(?P<what>type|object|plus)_(?P<number>\d+)(?:_(?P<count>\d)__\w+)?")

    def __init__(self, subject: Subject, units: AdaUnits, files: dict[str, Path]) -> None:
        self._entries = subject.entries
        self._units = units
        self._files = files
        self._types = AdaTypes(_address_types(units))
        self._body_texts: dict[str, AdaText] = {}
        self._thin_indexes = {
            Layer.THIN_ADA.name_of(entry).lower(): index
            for index, entry in enumerate(subject.entries)
            if entry["kind"] in ("function", "variable")
        }

    def read(self, nodes: list[Node]) -> None:
        for node in nodes:
            if node.tag not in ("subprogram", "variable"):
                continue
            name = _HOMONYM_NUMBER.sub("", node.name)
            if of_probe := self._OF_PROBE.fullmatch(name):
                self._read_from_probe(node, of_probe)
            elif node.tag == "subprogram":
                self._read_subprogram(node, name.replace("__", "."))
            elif (index := self._thin_indexes.get(name.replace("__", "."))) is not None:
                self._read_variable(node, index)

    def _read_from_probe(self, node: Node, name: re.Match[str]) -> None:
        units = self._units
        if name["what"] == "plus":
            index = int(name["number"])
            spec, function = units.spec_of(Layer.THIN_ADA.name_of(self._entries[index]))
            units.variadic_calls[index, f"{function}_Plus_{name['count']}"] = self._import(node, spec)
            return
        index, layer_number = divmod(int(name["number"]), len(ADA_LAYERS))
        key = Key(ADA_LAYERS[layer_number], index)
        if name["what"] == "object":
            units.bound.types[key] = self._types.of(node.type)
            spec, constant = units.spec_of(key.layer.name_of(self._entries[index]))
            if symbol := spec.constants[constant].symbol:
                units.bound.symbols[index] = symbol
            return
        pointer, *by_value = self._function(node).params
        # An access to an array without bounds is a record.
        units.bound.types[key] = pointer.target if isinstance(pointer, Pointer) else pointer
        if by_value:
            units.by_value[key] = by_value[0]

    def _read_variable(self, node: Node, index: int) -> None:
        self._units.bound.types[Key(Layer.THIN_ADA, index)] = self._types.of(node.type)
        if node.has("declaration"):
            self._units.bound.symbols[index] = _symbol_of(node)

    def _read_subprogram(self, node: Node, full_name: str) -> None:
        units = self._units
        unit, _, _ = full_name.rpartition(".")
        if unit not in units.specs:
            return
        index = self._thin_indexes.get(full_name)
        if node.has("declaration"):
            if index is not None:
                imported = self._import(node, units.specs[unit])
                units.imports[index] = imported
                units.bound.types[Key(Layer.THIN_ADA, index)] = imported.function
                units.bound.symbols[index] = imported.symbol
            return

        body = self._body(node, unit)
        units.bodies.setdefault(full_name, []).append(body)
        if index is not None:
            units.bound.types[Key(Layer.THIN_ADA, index)] = _as_its_callers_see(self._function(node))
            if body.imports:  # The first is the function whose address the shim gets.
                units.bound.symbols[index] = body.imports[0].symbol

    def _body(self, node: Node, unit: str) -> Body:
        if unit not in self._body_texts:
            path = self._files.get(f"{file_stem(unit)}.adb")
            self._body_texts[unit] = read_ada(path) if path else AdaText()
        imports = []
        objects = {}
        for local in node.locals():
            if local.tag == "subprogram" and local.has("declaration"):
                imports.append((local.number("decl_line"), self._import(local, self._body_texts[unit])))
            elif local.tag == "subprogram" and (inner := self._body(local, unit).imports):
                call = self._import(local, self._body_texts[unit])
                call = replace(
                    call,
                    symbol=inner[0].symbol,
                    function=_as_its_callers_see(call.function),
                    of_shim=inner[-1],
                )
                imports.append((local.number("decl_line"), call))
            elif local.tag in ("formal_parameter", "variable"):
                objects[local.name] = self._types.of(local.type)
        imports.sort(key=lambda pair: pair[0] or 0)
        return Body([imported for _, imported in imports], objects)

    def _import(self, node: Node, text: AdaText) -> Import:
        written = text.by_line.get(node.number("decl_line") or 0)
        function = self._function(node)
        function.convention = written.convention if written else "none"
        _, _, name = _HOMONYM_NUMBER.sub("", node.name).rpartition("__")
        return Import(_symbol_of(node), function, written, name)

    def _function(self, node: Node) -> Function:
        function = self._types.of(node)
        assert isinstance(function, Function)
        return function


def _symbol_of(node: Node) -> str:
    return node.attributes.get("linkage_name", node.name).removeprefix("*")


def _as_its_callers_see(body: Function) -> Function:
    """How a subprogram in Ada takes its own parameters is GNAT's affair."""
    params = [param.target if isinstance(param, Reference) else param for param in body.params]
    return Function(body.result, params, is_variadic=False, convention="")


def _address_types(units: AdaUnits) -> set[str]:
    """The full names of those that are derived from System.Address, or from an earlier one of them."""
    addresses = {"system.address"}
    for unit, spec in units.specs.items():
        for name, parent in spec.parents.items():
            if parent.removeprefix("standard.") in addresses or f"{unit}.{parent}" in addresses:
                addresses.add(f"{unit}.{name}")
    return addresses
