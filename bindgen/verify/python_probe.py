"""Asks Python. The probe is probes/bindgen_answers.py, which reads its questions from a file."""

import json
import sys
from pathlib import Path

from bindgen.snapshot.manifest import Manifest
from bindgen.support.errors import JobError
from bindgen.support.programs import run_program
from bindgen.verify.answers import Answers, parse_answers
from bindgen.verify.questions import Layer, Question
from bindgen.verify.toolchain import PROBES

_MOST_CHARACTERS_SHOWN = 1500


def ask_python(questions: list[Question], out: Path, manifest: Manifest, folder: Path) -> Answers:
    asked = []
    for number, question in enumerate(questions):
        if question.applies_to(Layer.PYTHON):
            asked.append(_for_probe(number, question))
    questions_file = folder / "questions.json"
    questions_file.write_text(json.dumps(asked))
    is_package_itself = manifest["request"].get("subpackage")
    import_root = out.parent if is_package_itself else out / "python"
    isolated_python = [sys.executable, "-I", "-B"]
    command = [*isolated_python, PROBES / "bindgen_answers.py", import_root, questions_file]
    done = run_program(command, check=False)
    if done.returncode != 0:
        errors = done.stderr.strip()[-_MOST_CHARACTERS_SHOWN:]
        raise JobError(f"the Python of {out} cannot be imported:\n{errors}")
    return parse_answers(done.stdout)


def _for_probe(number: int, question: Question) -> dict[str, object]:
    """The fields of the probe's own Question."""
    module, _, name = question.name_in(Layer.PYTHON).rpartition(".")
    return {
        "number": number,
        "fact": question.fact.name,
        "kind": question.entry["kind"],
        "module": module,
        "name": name,
        "field": question.field_name_in(Layer.PYTHON) if question.field else None,
        "position": question.position,
    }
