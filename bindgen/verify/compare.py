"""Verifies a snapshot: describes its types, asks its values, and makes real calls."""

import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.rules.rule_set import RuleSet
from bindgen.snapshot.manifest import Manifest
from bindgen.support.errors import JobError
from bindgen.verify.ada_imports import AdaImports
from bindgen.verify.ada_probe import AdaProbe
from bindgen.verify.ada_types import AdaUnits, describe_ada
from bindgen.verify.answers import UNKNOWABLE, Answers
from bindgen.verify.c_probe import ask_c
from bindgen.verify.c_types import CDeclarations, describe_c
from bindgen.verify.calls import Calls
from bindgen.verify.declarations import check_declarations
from bindgen.verify.described import POINTER_BYTES
from bindgen.verify.findings import NOTHING, Findings, Layer
from bindgen.verify.python_probe import PythonPackage, call_from_python, check_package, describe_python
from bindgen.verify.questions import Fact, Question, questions_about
from bindgen.verify.samples import Masks
from bindgen.verify.second_names import check_renamings, second_names
from bindgen.verify.shims import Shim, build_ada_shim, build_python_shim, check_shim
from bindgen.verify.stand_in import StandInLibrary, build_stand_in, redirected_shim
from bindgen.verify.subject import Subject
from bindgen.verify.toolchain import Toolchain


@dataclass(frozen=True)
class _Truth:
    """What gcc says."""

    declarations: CDeclarations
    questions: list[Question]
    answers: Answers


def verify(out: Path, manifest: Manifest, sources: Sources, rules: RuleSet) -> Findings:
    out = out.resolve()
    missing = [name for name in manifest["files"] if not (out / name).is_file()]
    if missing:
        raise JobError(f"{out} lacks {', '.join(missing)}. Generate the snapshot again.")
    tools = Toolchain(manifest["target"])
    with tempfile.TemporaryDirectory(prefix="bindgen-verify-") as scratch, ThreadPoolExecutor() as pool:
        subject = Subject(
            out=out, manifest=manifest, sources=sources, rules=rules, tools=tools, scratch=Path(scratch)
        )
        return _verify(subject, pool)


def _verify(subject: Subject, pool: ThreadPoolExecutor) -> Findings:
    # The three languages describe themselves at once.
    questions = questions_about(subject.entries)
    describing_ada = pool.submit(describe_ada, subject) if subject.has_ada else None
    describing_python = pool.submit(describe_python, subject, questions) if subject.has_python else None
    declarations = describe_c(subject)
    truth = _Truth(declarations, questions, ask_c(subject, questions, declarations))

    values = {
        each.index: truth.answers.get(number, "")
        for number, each in enumerate(questions)
        if each.fact == Fact.VALUE
    }
    calls = Calls(subject, declarations, values)
    python = _Python(subject, truth, calls, describing_python.result()) if describing_python else None
    ada = _Ada(subject, truth, calls, describing_ada.result()) if describing_ada else None

    # Only now are the types of callbacks known, which need stand-ins too.
    built = build_stand_in(subject, calls)
    findings = Findings()
    for running in [pool.submit(language.run, built) for language in (ada, python) if language]:
        findings.add(running.result())
    return findings


class _Language:
    """Its constructor compares the types, and `run` all the rest."""

    def __init__(self, subject: Subject, truth: _Truth, calls: Calls, shim: Shim | None) -> None:
        self._subject = subject
        self._truth = truth
        self._calls = calls
        self._shim = shim
        self._findings = Findings()
        if shim:
            check_shim(subject, truth.declarations, shim, self._findings)

    def _redirected_shim(self, built: StandInLibrary) -> Path | None:
        return redirected_shim(self._subject, self._calls, self._shim, built) if self._shim else None

    def _check_answers(self, truth: _Truth, answers: dict[Layer, Answers]) -> None:
        for number, question in enumerate(truth.questions):
            for layer, given in answers.items():
                if question.applies_to(layer) and truth.answers.get(number) != UNKNOWABLE:
                    right, found = truth.answers.get(number, "no answer"), given.get(number, NOTHING)
                    if question.fact == Fact.BYTES:
                        right, found = _differing_bytes(question, truth.declarations, right, found)
                    self._findings.compare(layer, question.subject, question.fact, right, found)


class _Ada(_Language):
    def __init__(self, subject: Subject, truth: _Truth, calls: Calls, units: AdaUnits) -> None:
        super().__init__(subject, truth, calls, build_ada_shim(subject))
        self._units = units
        comparison = check_declarations(subject, truth.declarations, units.bound, self._findings)
        AdaImports(subject, truth.declarations, units, comparison, self._findings, self._shim).check()
        self._second_names = list(second_names(subject.entries, units))
        check_renamings(subject.entries, units, self._second_names, self._findings)
        for callback in comparison.callbacks:
            calls.plan_callback(callback)

    def run(self, built: StandInLibrary) -> Findings:
        truth = self._with_second_names()
        probe = AdaProbe(self._subject, self._units)
        probe.ask(truth.questions, truth.answers)
        probe.plan(self._calls, self._findings)
        from_calls = Findings()
        self._check_answers(truth, probe.run(self._calls, built, self._redirected_shim(built), from_calls))
        self._findings.add(from_calls)
        return self._findings

    def _with_second_names(self) -> _Truth:
        """Each second name of a constant gets the questions of the first."""
        questions = list(self._truth.questions)
        answers = dict(self._truth.answers)
        names_by_entry = defaultdict(list)
        for second in self._second_names:
            names_by_entry[second.entry].append((second.layer, second.name))
        for number, question in enumerate(self._truth.questions):
            if question.entry["kind"] in ("constant", "enumerator") and number in answers:
                for second_name in names_by_entry[question.index]:
                    answers[len(questions)] = answers[number]
                    questions.append(replace(question, second_name=second_name))
        return _Truth(self._truth.declarations, questions, answers)


class _Python(_Language):
    def __init__(self, subject: Subject, truth: _Truth, calls: Calls, package: PythonPackage) -> None:
        shim = build_python_shim(subject, package.folder)
        super().__init__(subject, truth, calls, shim)
        comparison = check_declarations(subject, truth.declarations, package.bound, self._findings)
        self._check_answers(truth, package.answers)
        check_package(subject, calls, package, self._findings)
        for callback in comparison.callbacks:
            calls.plan_callback(callback)

    def run(self, built: StandInLibrary) -> Findings:
        if self._subject.tools.is_native:  # This machine's Python can call no code of another.
            call_from_python(self._subject, self._calls, built, self._redirected_shim(built), self._findings)
        return self._findings


def _differing_bytes(question: Question, in_c: CDeclarations, right: str, found: str) -> tuple[str, str]:
    """Two listings of a constant's bytes, cut down to the first byte in which their values differ."""
    right_bytes, found_bytes = right.split(), found.split()
    if question.index not in in_c.types or not all(byte.isdigit() for byte in right_bytes + found_bytes):
        return right, found
    if len(right_bytes) != len(found_bytes):
        return f"{len(right_bytes)} bytes", f"{len(found_bytes)} bytes"
    mask = bytearray(Masks().of(in_c.types[question.index]))
    for string in question.entry.get("strings", ()):
        # Each program has its own address for it.
        mask[string["offset"] : string["offset"] + POINTER_BYTES] = bytes(POINTER_BYTES)
    for offset, (right_byte, found_byte, bits) in enumerate(
        zip(right_bytes, found_bytes, mask, strict=False)
    ):
        if int(right_byte) & bits != int(found_byte) & bits:
            return f"{right_byte} at offset {offset}", found_byte
    return right, right
