"""Looks at the Python of a snapshot for `bindgen verify`. verify/python_probe.py writes its jobs.

It runs in an interpreter of its own, and imports nothing of bindgen.
"""

import ast
import importlib
import json
import sys
import warnings
from pathlib import Path
from typing import Any

from . import answering, calling
from .describing import Types


def import_everything(package: str, folder: Path) -> None:
    """A module that cannot be imported, or a stub that cannot be parsed, ends the run."""
    for stub in sorted(folder.glob("*.pyi")):
        ast.parse(stub.read_bytes(), filename=stub)
    importlib.import_module(package)
    for module in sorted(folder.glob("*.py")):
        if module.stem != "__init__":
            importlib.import_module(f"{package}.{module.stem}")


def describe(job: dict[str, Any]) -> None:
    types = Types()
    declarations = types.of_declarations(job["declarations"])
    answers = []
    for fields in job["questions"]:
        question = answering.Question(**fields)
        answers.append((question.layer, question.number, answering.answer(question)))
    told = {"types": types.listed, "declarations": declarations, "answers": answers}
    Path(job["output"]).write_text(json.dumps(told))


def main(task: str, job_file: str) -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    sys.tracebacklimit = 0
    job = json.loads(Path(job_file).read_text())
    folder = Path(job["folder"])
    sys.path.insert(0, str(folder.parent))
    import_everything(job["package"], folder)
    if task == "describe":
        describe(job)
    else:
        calling.make_calls(job)
