"""Asks GNAT. Profiles are read from the specs themselves, and GNAT describes each type that they name."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from bindgen.support.errors import JobError
from bindgen.verify.c_probe import PROBES
from bindgen.verify.questions import Question
from bindgen.verify.toolchain import Answers, Line, Toolchain, compile_probes, symbols_in

UNTYPED = "untyped"
_PUT = "Standard.Bindgen_Answers"
_SUBPROGRAM = re.compile(
    r"^   (?:function|procedure) (\w+)(.*?)(?:\n   with ([^;]*);| is\n|;\n(?![ ]{6}))", re.M | re.S
)
_CHUNK = 200


class _Profile(NamedTuple):
    params: list[str]
    result: str | None
    variadic: bool


def _profiles(spec: Path) -> dict[str, _Profile]:
    try:
        text = re.sub(r"^\s*--.*\n", "", spec.read_text(errors="replace"), flags=re.M)
    except OSError as error:
        raise JobError(f"cannot read {spec}: {error.strerror}. Generate the snapshot again.") from error
    found = {}
    for name, profile, aspects in _SUBPROGRAM.findall(text):
        flat = " ".join(profile.split())
        while (shorter := re.sub(r"(?<=[a-z]) \([^()]*\)", "", flat)) != flat:  # The profiles of callbacks.
            flat = shorter
        params, _, rest = flat[1:].partition(")") if flat.startswith("(") else ("", "", flat)
        types = [param.partition(":")[2].strip() for param in params.split(";") if param]
        found[name] = _Profile(types, rest.strip().removeprefix("return ") or None, "C_Variadic" in aspects)
    return found


class _Probe:
    def __init__(self, out: Path, expected: Answers) -> None:
        self.known: Answers = {}
        self.units: dict[str, list[Line]] = {}
        self.symbols: list[Line] = []
        self.symbol_units: set[str] = set()
        self._out, self._expected = out, expected
        self._profiles: dict[str, dict[str, _Profile]] = {}

    def ask(self, number: int, slot: int, question: Question, layer: str) -> None:
        what, entry, _, _ = question
        unit, _, name = entry[layer].rpartition(".")
        if what == "symbol":
            if "ada" not in entry.get("shim", ()) and not entry.get("inline"):
                export = f'Export, External_Name => "bindgen_symbol_{slot}"'
                self.symbols.append(
                    (slot, f"S{slot} : constant System.Address := {entry[layer]}'Address with {export};")
                )
                self.symbol_units.add(unit)
            else:
                self.known[slot] = UNTYPED
            return
        expected = self._expected.get(number, "")
        if entry["kind"] == "function":
            text = self._about_function(slot, question, unit, name, expected)
        else:
            text = _about_data(slot, question, layer, f"Standard.{entry[layer]}", expected)
        if text:
            self.units.setdefault(unit, []).append((slot, text))

    def _about_function(
        self, slot: int, question: Question, unit: str, name: str, expected: str
    ) -> str | None:
        if unit not in self._profiles:
            self._profiles[unit] = _profiles(self._out / "ada/thin" / f"{unit.lower()}.ads")
        profile = self._profiles[unit].get(name)
        if not profile or question.position >= len(profile.params):
            self.known[slot] = "nothing"
            return None
        mark = profile.result if question.position < 0 else profile.params[question.position]
        target = re.fullmatch(r"access (?:constant )?(?!function\b|procedure\b)(\S+)", mark or "")
        if question.part is None:
            self.known[slot] = f"{len(profile.params)}{'...' * profile.variadic}"
        elif question.what == "target type":
            if target:
                return _shape(slot, target[1], expected)
            self.known[slot] = UNTYPED
        elif mark is None or mark.startswith("access "):
            self.known[slot] = "pointer 8" if mark else "void"
        else:
            return _shape(slot, mark, expected)
        return None


def _shape(slot: int, mark: str, expected: str, sized: bool = True) -> str:
    first = f"{mark}'Pos ({mark}'First)" if expected.startswith(("signed", "unsigned")) else "0"
    size = f"{mark}'Object_Size" if sized else "-1"
    return f"{_PUT}.Shape ({slot}, {mark}'Type_Class, {first}, {size});"


def _number(slot: int, value: str, expected: str) -> str:
    if expected.startswith(("real", "nan")):
        return f"{_PUT}.Real ({slot}, Standard.Long_Float ({value}));"
    is_huge = expected.isdigit() and int(expected) >= 2**127
    return f"{_PUT}.{'Huge' if is_huge else 'Number'} ({slot}, {value});"


def _about_data(slot: int, question: Question, layer: str, name: str, expected: str) -> str:
    what, entry, field, _ = question
    if what == "value":
        form = entry.get("form", "integer" if entry.get("enum", "").endswith("}") else "enum")
        special = {"string": f"Bytes ({slot}, {name})", "pointer": f"Pointer ({slot}, {name}'Address)"}
        special["long double"] = f"Rest ({slot}, {name})"
        if form in special:
            return f"{_PUT}.{special[form]};"
        return _number(slot, f"{name}'Enum_Rep" if form in ("enum", "character") else name, expected)
    if field is None:
        if what == "kind":
            return _shape(slot, name, expected, sized=False)
        # Ada pads the objects of a type whose alignment exceeds its size; C does not.
        size = (
            "Size"
            if entry["kind"] == "variable" or (entry["kind"] == "typedef" and "align" in entry)
            else "Object_Size"
        )
        return _number(slot, f"{name}'{size} / 8" if what == "size" else f"{name}'Alignment", expected)
    steps = str(field.get(layer, field["name"])).split(".")
    paths = [f"Bindgen_Object.{'.'.join(steps[: depth + 1])}" for depth in range(len(steps))]
    if what == "bit offset":
        value = " + ".join(f"{path}'Bit_Position" for path in paths)
    else:
        value = paths[-1] + (
            "'Size" if what == "bit size" else "" if expected.startswith("real") else "'Enum_Rep"
        )
    storage = f"{_PUT}.{'Ones' if what.endswith('ones') else 'Pattern'}'Address"
    overlay = f"Bindgen_Object : {name} with Import, Address => {storage};"
    return f"declare {overlay} begin {_number(slot, value, expected)} end;"


def applies(question: Question, layer: str) -> bool:
    """The idiomatic layer's records and values are held against C too; its wrappers have other profiles."""
    entry = question.entry
    if not entry.get(layer):
        return False
    return layer == "ada" or (
        entry["kind"] != "function" and not question.what.startswith(("kind", "value read"))
    )


def ask_ada(
    asked: list[Question], expected: Answers, out: Path, tools: Toolchain, folder: Path
) -> dict[str, Answers]:
    probe, layers = _Probe(out, expected), ("ada", "host")
    for number, question in enumerate(asked):
        for offset, layer in enumerate(layers):
            if applies(question, layer):
                probe.ask(number, 2 * number + offset, question, layer)
    sources = {
        f"{u.lower().replace('.', '-')}-bindgen_probe.adb": _child(u, lines)
        for u, lines in probe.units.items()
    }
    # Every unit is compiled, also one that holds nothing to ask about.
    specs = [path for part in ("thin", "host") for path in sorted((out / "ada" / part).glob("*.ads"))]
    withs = [path.stem.replace("-", ".") for path in specs if path.parent.name == "thin"]
    withs += [f"{unit}.Bindgen_Probe" for unit in probe.units]
    calls = " ".join(f"{unit}.Bindgen_Probe;" for unit in probe.units)
    sources["bindgen_main.adb"] = [(None, f"with {unit};") for unit in withs]
    sources["bindgen_main.adb"].append((None, f"procedure Bindgen_Main is begin null; {calls} end;"))
    sources["bindgen_symbols.ads"] = [
        (None, f"with {unit};") for unit in ("System", *sorted(probe.symbol_units))
    ]
    sources["bindgen_symbols.ads"] += [(None, "package Bindgen_Symbols is"), *probe.symbols, (None, "end;")]
    make = [
        tools.gnatmake(),
        "-q",
        "-k",
        f"-j{os.cpu_count() or 1}",
        "-gnatws",
        "-gnatp",
        "-gnatyN",
        "-gnatm9999",
    ]
    make += [f"-aI{path}" for path in (PROBES, out / "ada/thin", out / "ada/host")]
    link = ["-largs", "-no-pie", "-Wl,--unresolved-symbols=ignore-all"]
    rejected = compile_probes(
        folder,
        sources,
        [
            [*make, "bindgen_main", "-bargs", "-static", *link],
            [*make, "-f", "-u", "bindgen_symbols.ads", "-cargs", "-save-temps"],
        ],
        lambda errors: f"the Ada of {out} does not compile:\n{errors}",
    )
    answers = (
        probe.known
        | tools.answers_of(folder / "bindgen_main")
        | symbols_in(folder / "bindgen_symbols.s")
        | rejected
    )
    return {
        layer: {s // 2: text for s, text in answers.items() if s % 2 == i} for i, layer in enumerate(layers)
    }


def _child(unit: str, lines: list[Line]) -> list[Line]:
    """A child unit sees every name exactly as its parent's declarations do."""
    heading = f"with Bindgen_Answers; procedure {unit}.Bindgen_Probe is use type {_PUT}.Big;"
    text: list[Line] = [(None, heading)]
    starts = range(0, len(lines), _CHUNK)
    for start in starts:
        text += [
            (None, f"procedure Bindgen_{start} is begin null;"),
            *lines[start : start + _CHUNK],
            (None, "end;"),
        ]
    return [*text, (None, f"begin {' '.join(f'Bindgen_{start};' for start in starts)} end;")]
