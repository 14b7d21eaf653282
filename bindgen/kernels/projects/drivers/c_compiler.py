"""Compiles a file of C or C++ under `bindgen build`, unless its preprocessed text is as it was."""

import shutil
import subprocess
from pathlib import Path

from bindgen.kernels.projects.compilations import TEMPORARY_SUFFIX, KeptUnit
from bindgen.kernels.projects.roles import C_COMPILER_SWITCH
from bindgen.kernels.steps import record_path
from bindgen.support.freshness import Record, identity
from bindgen.support.hashes import sha256


def main(arguments: list[str]) -> int:
    compiler = arguments[0].removeprefix(C_COMPILER_SWITCH)
    switches = arguments[1:]
    if "-o" in switches:
        return subprocess.call([compiler, *switches])
    # This also writes the list of headers that gprbuild asks for.
    preprocessed = subprocess.run([compiler, *switches, "-E"], capture_output=True)
    if preprocessed.returncode:
        return subprocess.call([compiler, *switches])

    source = Path(switches[-1])
    object_file = Path.cwd() / f"{source.stem}.o"
    copy = KeptUnit.beside(object_file).copy_of(object_file)
    # gprbuild's temporary files name the folders of headers, which the text shows.
    lasting = [each for each in switches if not each.endswith(TEMPORARY_SUFFIX)]
    recipe = (compiler, identity(compiler), lasting, sha256(preprocessed.stdout))
    record = Record(record_path(copy), recipe)
    if record.holds():
        shutil.copyfile(copy, object_file)
        return 0
    record.begin()
    status = subprocess.call([compiler, *switches])
    if status == 0 and object_file.is_file():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(object_file, copy)
        record.finish([copy])
    return status
