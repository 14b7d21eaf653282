"""The Ada program that answers questions and makes real calls, in both layers.

It prints no question's number, but that of a slot: there is one for each question in each layer.
"""

from collections.abc import Iterator
from pathlib import Path

from bindgen.plan.ada.items import file_stem
from bindgen.verify.ada_calls import calling
from bindgen.verify.ada_statements import ANSWERS_PACKAGE, about_data
from bindgen.verify.ada_text import Profile
from bindgen.verify.ada_types import AdaUnits, gnatmake
from bindgen.verify.answers import UNKNOWABLE, Answers, parse_answers
from bindgen.verify.call_log import check_call, run_calls
from bindgen.verify.call_plan import Call, Way
from bindgen.verify.calls import Calls
from bindgen.verify.described import passes_only_simple_values
from bindgen.verify.findings import ADA_LAYERS, NOTHING, Findings, Layer
from bindgen.verify.places import check_places
from bindgen.verify.questions import Question
from bindgen.verify.stand_in import StandInLibrary
from bindgen.verify.subject import Subject
from bindgen.verify.toolchain import LINK_SWITCHES, Command, Line, compile_probes, in_chunks, with_clauses

_WATCH_BUFFERS = "-Wl,--wrap=calloc"  # See probes/calls.c.
_STATEMENTS_IN_PROCEDURE = 50
# Several units compile at once. But each reads its parent again, so there must not be ever more of them.
_FEWEST_STATEMENTS_IN_UNIT = 2000
_MOST_UNITS_OF_PARENT = 4


class AdaProbe:
    def __init__(self, subject: Subject, units: AdaUnits) -> None:
        self._subject = subject
        self._units = units
        self._questions: dict[str, list[Line]] = {}  # The statements, by the unit whose names they use.
        self._calls: dict[str, list[Line]] = {}
        self._called: dict[int, tuple[Call, Layer]] = {}  # By a slot below zero.

    def ask(self, questions: list[Question], expected: Answers) -> None:
        for number, question in enumerate(questions):
            for layer in ADA_LAYERS:
                if question.applies_to(layer) and expected.get(number) != UNKNOWABLE:
                    slot = number * len(ADA_LAYERS) + ADA_LAYERS.index(layer)
                    unit, _, _ = question.name_in(layer).lower().rpartition(".")
                    statement = about_data(slot, question, layer, expected.get(number, ""))
                    self._questions.setdefault(unit, []).append(Line(statement, slot))

    def plan(self, calls: Calls, findings: Findings) -> None:
        for call in calls.calls:
            for layer in call.layers:
                if layer.is_ada and _needs_real_call(call) and not findings.has_wrong_symbol(call.subject):
                    self._plan(call, layer, findings)

    def _plan(self, call: Call, layer: Layer, findings: Findings) -> None:
        full_name = call.handle or layer.name_of(call.entry)
        spec, name = self._units.spec_of(full_name)
        profiles: dict[str, Profile] = spec.callback_types if call.way == Way.CALLBACK else spec.subprograms
        if name in profiles:
            slot = -1 - len(self._called)
            unit, _, _ = full_name.lower().rpartition(".")
            self._called[slot] = (call, layer)
            self._calls.setdefault(unit, []).append(Line(calling(call, full_name, profiles[name]), slot))
            if call.way == Way.WRAPPER:
                check_places(findings, layer, call, [param.name for param in profiles[name].params])
        elif call.way != Way.CALLBACK:  # The type of that may be a subtype, whose base type is called.
            findings.differ(layer, call.subject, "real call", "a function", NOTHING)

    def run(
        self, calls: Calls, built: StandInLibrary, shim: Path | None, findings: Findings
    ) -> dict[Layer, Answers]:
        folder = self._subject.folder("ada")
        libraries = [built.library, built.runtime, *([shim] if shim else [])]
        # GNAT's runtime is shared, so that it reaches the C library and not the stand-in.
        linking: Command = ["-bargs", "-shared", "-largs", *LINK_SWITCHES, _WATCH_BUFFERS, *libraries]
        rejected = compile_probes(
            folder,
            sources=self._sources(),
            commands=[[*gnatmake(self._subject), "bindgen_main", *linking]],
            failure_means=f"the Ada of {self._subject.out} does not compile",
        )
        program = self._subject.tools.command_for(folder / "bindgen_main")
        output, log = run_calls(program, built, folder / "calls.log")

        for slot, (call, layer) in self._called.items():
            if slot in rejected:
                findings.differ(layer, call.subject, "real call", "a return", rejected.pop(slot))
            else:
                check_call(findings, calls, call, layer, log)
        answers: dict[Layer, Answers] = {layer: {} for layer in ADA_LAYERS}
        for slot, answer in (parse_answers(output) | rejected).items():
            number, layer_index = divmod(slot, len(ADA_LAYERS))
            answers[ADA_LAYERS[layer_index]][number] = answer
        return answers

    def _sources(self) -> dict[str, list[Line]]:
        """The questions come first, since a call may crash."""
        children = dict(_children(self._questions, "Bindgen_Questions"))
        children |= _children(self._calls, "Bindgen_Calls")
        sources = {f"{file_stem(child)}.adb": lines for child, lines in children.items()}
        statements = [Line(f"Standard.{child};") for child in children]
        main = [Line("procedure Bindgen_Main is begin null;"), *statements, Line("end;")]
        return sources | {"bindgen_main.adb": [*with_clauses(children), *main]}


def _needs_real_call(call: Call) -> bool:
    """Of a plain import with simple values, GNAT's description has told all."""
    is_plain_import = call.way == Way.THIN and call.callee is not None and call.callee.symbol is not None
    return not (is_plain_import and passes_only_simple_values(call.function) and "shim" not in call.entry)


def _children(statements: dict[str, list[Line]], stem: str) -> Iterator[tuple[str, list[Line]]]:
    """A child unit sees every name exactly as its parent's declarations do."""
    for unit, own in statements.items():
        size = max(_FEWEST_STATEMENTS_IN_UNIT, len(own) // _MOST_UNITS_OF_PARENT + 1)
        for number, part in enumerate(in_chunks(own, size), start=1):
            child = f"{unit}.{stem}_{number}"
            lines = with_clauses(["Bindgen_Answers", "Bindgen_Calls", "System"])
            lines.append(Line(f"procedure {child} is use type {ANSWERS_PACKAGE}.Big;"))
            names: list[str] = []
            for chunk in in_chunks(part, _STATEMENTS_IN_PROCEDURE):
                names.append(f"Bindgen_Part_{len(names)}")
                lines += [Line(f"procedure {names[-1]} is begin null;"), *chunk, Line("end;")]
            lines.append(Line(f"begin {'; '.join(names)}; end;"))
            yield child, lines
