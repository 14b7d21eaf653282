"""Runs the three probes and compares their answers."""

import json
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.snapshot.manifest import Manifest
from bindgen.support.errors import JobError
from bindgen.support.programs import run_program
from bindgen.verify.ada_probe import UNTYPED, applies, ask_ada
from bindgen.verify.c_probe import PROBES, ask_c
from bindgen.verify.questions import Question, questions
from bindgen.verify.toolchain import Answers, Toolchain, parse_answers

_LAYERS = {"ada": "Ada", "host": "idiomatic Ada", "python": "Python"}


@dataclass(frozen=True)
class Report:
    compared: dict[str, int]
    mismatches: list[str]


def verify(out: Path, manifest: Manifest, sources: Sources) -> Report:
    out, asked, tools = out.resolve(), questions(manifest), Toolchain(manifest["target"])
    language = manifest["request"].get("language", "both")
    switches = [
        *(f"-I{folder}" for folder in sources.own_dirs),
        *(f"-D{define}" for define in sources.defines),
    ]
    answers: dict[str, Answers] = {}
    with tempfile.TemporaryDirectory(prefix="bindgen-verify-") as scratch, ThreadPoolExecutor() as pool:
        folder = Path(scratch)
        python = pool.submit(_ask_python, asked, out, manifest, folder) if language != "ada" else None
        expected = ask_c(asked, list(sources.entries), switches, tools, folder)
        if language != "python":
            answers |= ask_ada(asked, expected, out, tools, folder)
        if python:
            answers["python"] = python.result()
    compared, mismatches = dict.fromkeys((_LAYERS[layer] for layer in answers), 0), []
    for layer, question, right, given in _pairs(asked, expected, answers):
        compared[_LAYERS[layer]] += 1
        if given != right:
            mismatches.append(f"{question}: C has {right}, {_LAYERS[layer]} has {given}")
    return Report({layer: count for layer, count in compared.items() if count}, mismatches)


def _pairs(
    asked: list[Question], expected: Answers, answers: dict[str, Answers]
) -> Iterator[tuple[str, Question, str, str]]:
    for number, question in enumerate(asked):
        for layer, given in answers.items():
            is_asked = _python_applies(question) if layer == "python" else applies(question, layer)
            if is_asked and given.get(number) != UNTYPED:
                right = expected.get(number, "no answer")
                if layer != "python" and right.startswith(("bool", "char")) and question.what != "symbol":
                    right = f"enumeration{right[4:]}"
                yield layer, question, right, given.get(number, "nothing")


def _python_applies(question: Question) -> bool:
    """This machine's ctypes reads a long double in its own format, which may not be the target's."""
    reads_long_double = (
        question.what.startswith("value read") and (question.part or {}).get("abi") == "float128"
    )
    return bool(question.entry["python"]) and not reads_long_double


def _ask_python(asked: list[Question], out: Path, manifest: Manifest, folder: Path) -> Answers:
    listed = [
        (
            number,
            entry["kind"],
            entry["python"],
            what,
            part and "bit" in part and part.get("python", part["name"]),
            index,
        )
        for number, (what, entry, part, index) in enumerate(asked)
        if _python_applies(asked[number])
    ]
    (folder / "questions.json").write_text(json.dumps(listed))
    root = out.parent if manifest["request"].get("subpackage") else out / "python"
    command = [sys.executable, "-I", "-B", PROBES / "python_probe.py", root, folder / "questions.json"]
    done = run_program(command, check=False)
    if done.returncode:
        raise JobError(f"the Python of {out} cannot be imported:\n{done.stderr.strip()[-1500:]}")
    return parse_answers(done.stdout)
