"""Runs the three probes and compares their answers."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.rules.rule_set import RuleSet
from bindgen.snapshot.manifest import Manifest
from bindgen.verify.ada_probe import ask_ada
from bindgen.verify.answers import NOTHING, UNTYPED, Answers, in_terms_of_ada
from bindgen.verify.c_probe import ask_c
from bindgen.verify.python_probe import ask_python
from bindgen.verify.questions import Fact, Layer, Question, questions_about
from bindgen.verify.toolchain import Toolchain

_MOST_MISMATCHES_SHOWN = 50
_TITLES = {Layer.THIN_ADA: "Ada", Layer.IDIOMATIC_ADA: "idiomatic Ada", Layer.PYTHON: "Python"}


@dataclass(frozen=True)
class Report:
    compared: dict[str, int]  # How many facts, by the title of each layer that has any.
    mismatches: list[str]

    def text(self) -> str:
        lines = self.mismatches[:_MOST_MISMATCHES_SHOWN]
        if hidden := len(self.mismatches) - len(lines):
            lines.append(f"... and {hidden} more.")
        total = "1 mismatch" if len(self.mismatches) == 1 else f"{len(self.mismatches)} mismatches"
        counts = ", ".join(f"{count} in {layer}" for layer, count in self.compared.items()) or "none"
        return "\n".join([*lines, f"{total}. Facts compared with C: {counts}."])


def verify(out: Path, manifest: Manifest, sources: Sources, rules: RuleSet | None = None) -> Report:
    out = out.resolve()
    questions = questions_about(manifest)
    tools = Toolchain(manifest["target"])
    language = manifest["request"].get("language", "both")
    answers: dict[Layer, Answers] = {}
    with tempfile.TemporaryDirectory(prefix="bindgen-verify-") as scratch, ThreadPoolExecutor() as pool:
        folder = Path(scratch)
        # Python answers meanwhile. The Ada probe cannot, since it is written from C's answers.
        from_python = None
        if language != "ada":
            from_python = pool.submit(ask_python, questions, out, manifest, folder)
        expected = ask_c(questions, sources, tools, folder)
        if language != "python":
            answers |= ask_ada(questions, expected, out, tools, folder)
        if from_python:
            answers[Layer.PYTHON] = from_python.result()
    return _compare(questions, expected, answers)


def _compare(questions: list[Question], expected: Answers, answers: dict[Layer, Answers]) -> Report:
    counts = dict.fromkeys(answers, 0)
    mismatches = []
    for number, question in enumerate(questions):
        for layer, answers_of_layer in answers.items():
            given = answers_of_layer.get(number, NOTHING)
            if given == UNTYPED or not question.applies_to(layer):
                continue
            right = expected.get(number, "no answer")
            if layer != Layer.PYTHON and question.fact != Fact.SYMBOL:
                right = in_terms_of_ada(right)
            counts[layer] += 1
            if given != right:
                mismatches.append(f"{question}: C has {right}, {_TITLES[layer]} has {given}")
    compared = {_TITLES[layer]: count for layer, count in counts.items() if count}
    return Report(compared, mismatches)
