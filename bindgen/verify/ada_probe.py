"""Asks GNAT. Profiles are read from the specs themselves, and GNAT describes each type that they name.

One program answers for both of Ada's layers. So it prints no question's number, but that of a slot: there
is one for each question in each layer.
"""

import os
from pathlib import Path

from bindgen.plan.ada.items import file_stem
from bindgen.verify.ada_profiles import Profile, is_anonymous_access, profiles_in, target_of
from bindgen.verify.ada_statements import ANSWERS_PACKAGE, about_data, print_shape
from bindgen.verify.answers import NOTHING, POINTER_SHAPE, UNTYPED, VOID, Answers, parameter_count
from bindgen.verify.questions import Fact, Layer, Question
from bindgen.verify.toolchain import (
    LINK_SWITCHES,
    PROBES,
    Command,
    Line,
    Toolchain,
    compile_probes,
    in_chunks,
    symbol_constant,
    symbols_in,
)

_LAYERS = (Layer.THIN_ADA, Layer.IDIOMATIC_ADA)
_THIN_FOLDER = "ada/thin"
_IDIOMATIC_FOLDER = "ada/host"
_STATEMENTS_IN_PROCEDURE = 200
_GNATMAKE_SWITCHES = (
    "-q",
    "-k",  # Go on after a unit with errors,
    "-gnatm9999",  # and report all of them.
    "-gnatws",  # No warnings,
    "-gnatyN",  # no rules of style,
    "-gnatp",  # and no checks, which a field that is read from a pattern could fail.
)


def ask_ada(
    questions: list[Question], expected: Answers, out: Path, tools: Toolchain, folder: Path
) -> dict[Layer, Answers]:
    probe = _Probe(out)
    for number, question in enumerate(questions):
        for layer in _LAYERS:
            if question.applies_to(layer):
                probe.ask(_slot(number, layer), question, layer, expected.get(number, ""))
    rejected = compile_probes(
        folder,
        sources=probe.sources(),
        commands=_commands(out, tools),
        failure_means=f"the Ada of {out} does not compile",
    )
    printed = tools.answers_of(folder / "bindgen_main")
    symbols = symbols_in(folder / "bindgen_symbols.s")
    return _by_layer(probe.known_answers | printed | symbols | rejected)


def _slot(number: int, layer: Layer) -> int:
    return number * len(_LAYERS) + _LAYERS.index(layer)


def _by_layer(by_slot: Answers) -> dict[Layer, Answers]:
    answers: dict[Layer, Answers] = {layer: {} for layer in _LAYERS}
    for slot, answer in by_slot.items():
        number, layer_index = divmod(slot, len(_LAYERS))
        answers[_LAYERS[layer_index]][number] = answer
    return answers


def _commands(out: Path, tools: Toolchain) -> list[Command]:
    gnatmake = [tools.gnatmake(), f"-j{os.cpu_count() or 1}", *_GNATMAKE_SWITCHES]
    gnatmake += [f"-aI{folder}" for folder in (PROBES, out / _THIN_FOLDER, out / _IDIOMATIC_FOLDER)]
    build_program = [*gnatmake, "bindgen_main", "-bargs", "-static", "-largs", *LINK_SWITCHES]
    write_assembler_text = [*gnatmake, "-f", "-u", "bindgen_symbols.ads", "-cargs", "-save-temps"]
    return [build_program, write_assembler_text]


class _Probe:
    """Gathers the Ada that answers questions, and the answers that need none."""

    def __init__(self, out: Path) -> None:
        self.known_answers: Answers = {}
        self._out = out
        self._statements_by_unit: dict[str, list[Line]] = {}
        self._symbol_constants: list[Line] = []
        self._units_with_symbols: set[str] = set()
        self._profiles_by_unit: dict[str, dict[str, Profile]] = {}

    def ask(self, slot: int, question: Question, layer: Layer, expected: str) -> None:
        unit, _, name = question.name_in(layer).rpartition(".")
        if question.fact == Fact.SYMBOL:
            self._ask_for_symbol(slot, question, unit, name)
        elif question.entry["kind"] == "function":
            self._ask_about_function(slot, question, unit, name, expected)
        else:
            self._add_statement(slot, unit, about_data(slot, question, layer, expected))

    def _add_statement(self, slot: int, unit: str, statement: str) -> None:
        self._statements_by_unit.setdefault(unit, []).append(Line(statement, slot))

    def _ask_for_symbol(self, slot: int, question: Question, unit: str, name: str) -> None:
        goes_through_shim = "ada" in question.entry.get("shim", ())
        if goes_through_shim or question.entry.get("inline"):
            self.known_answers[slot] = UNTYPED
            return
        export = f'Export, External_Name => "{symbol_constant(slot)}"'
        constant = f"S{slot} : constant System.Address := {unit}.{name}'Address with {export};"
        self._symbol_constants.append(Line(constant, slot))
        self._units_with_symbols.add(unit)

    def _ask_about_function(self, slot: int, question: Question, unit: str, name: str, expected: str) -> None:
        profile = self._profiles_of(unit).get(name)
        if profile is None:
            self.known_answers[slot] = NOTHING
        elif question.fact == Fact.PARAMETER_COUNT:
            self.known_answers[slot] = parameter_count(len(profile.param_types), profile.variadic)
        elif question.position is None:
            self._ask_about_passed(slot, question.fact, unit, profile.result_type, expected)
        elif question.position < len(profile.param_types):
            self._ask_about_passed(
                slot, question.fact, unit, profile.param_types[question.position], expected
            )
        else:
            self.known_answers[slot] = NOTHING

    def _ask_about_passed(
        self, slot: int, fact: Fact, unit: str, ada_type: str | None, expected: str
    ) -> None:
        """`ada_type` is None for the result of a procedure."""
        if fact == Fact.TARGET_TYPE:
            target = target_of(ada_type) if ada_type else None
            if target:
                self._add_statement(slot, unit, print_shape(slot, target, expected))
            else:
                self.known_answers[slot] = UNTYPED
        elif ada_type is None:
            self.known_answers[slot] = VOID
        elif is_anonymous_access(ada_type):
            self.known_answers[slot] = POINTER_SHAPE
        else:
            self._add_statement(slot, unit, print_shape(slot, ada_type, expected))

    def _profiles_of(self, unit: str) -> dict[str, Profile]:
        if unit not in self._profiles_by_unit:
            self._profiles_by_unit[unit] = profiles_in(self._out / _THIN_FOLDER / f"{unit.lower()}.ads")
        return self._profiles_by_unit[unit]

    def sources(self) -> dict[str, list[Line]]:
        sources = {}
        for unit, statements in self._statements_by_unit.items():
            parent_file = file_stem(unit)
            sources[f"{parent_file}-bindgen_probe.adb"] = _child_of(unit, statements)
        sources["bindgen_main.adb"] = self._main()
        sources["bindgen_symbols.ads"] = self._package_of_symbols()
        return sources

    def _main(self) -> list[Line]:
        # Every thin unit is compiled, also one that holds nothing to ask about.
        thin_specs = sorted((self._out / _THIN_FOLDER).glob("*.ads"))
        thin_units = [spec.stem.replace("-", ".") for spec in thin_specs]
        children = [f"{unit}.Bindgen_Probe" for unit in self._statements_by_unit]
        calls = " ".join(f"{child};" for child in children)
        return [
            *_with_clauses(thin_units + children),
            Line(f"procedure Bindgen_Main is begin null; {calls} end;"),
        ]

    def _package_of_symbols(self) -> list[Line]:
        return [
            *_with_clauses(["System", *sorted(self._units_with_symbols)]),
            Line("package Bindgen_Symbols is"),
            *self._symbol_constants,
            Line("end;"),
        ]


def _with_clauses(units: list[str]) -> list[Line]:
    return [Line(f"with {unit};") for unit in units]


def _child_of(unit: str, statements: list[Line]) -> list[Line]:
    """A child unit sees every name exactly as its parent's declarations do."""
    lines = [Line(f"with Bindgen_Answers; procedure {unit}.Bindgen_Probe is use type {ANSWERS_PACKAGE}.Big;")]
    calls = []
    for number, chunk in enumerate(in_chunks(statements, _STATEMENTS_IN_PROCEDURE)):
        name = f"Bindgen_Part_{number}"
        lines += [Line(f"procedure {name} is begin null;"), *chunk, Line("end;")]
        calls.append(f"{name};")
    lines.append(Line(f"begin {' '.join(calls)} end;"))
    return lines
