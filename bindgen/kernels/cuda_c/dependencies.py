"""Which files nvcc reads for a .cu file. It is asked in each build, since a new header may hide another."""

import re
from functools import cache
from pathlib import Path

from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import Command
from bindgen.kernels.toolchain import cuda_tools
from bindgen.support.errors import JobError

# In a rule for make, a backslash joins lines or makes a space part of a name.
_NAME_IN_RULE = re.compile(r"(?:\\[ #]|[^\s\\]|\\(?!\n))+")


def architecture_switches(setup: Setup) -> list[str]:
    names = cuda_tools.architectures(setup.options.architectures)
    oldest = names[0].rstrip("af")
    return [
        *(f"-gencode=arch=compute_{name},code=sm_{name}" for name in names),
        f"-gencode=arch=compute_{oldest},code=compute_{oldest}",
        "--no-compress",  # Older drivers cannot read the compression of CUDA 13.
    ]


def run_nvcc(setup: Setup, source: Path, command: Command) -> str:
    folder = setup.work / "cuda_c"
    folder.mkdir(exist_ok=True)
    done = setup.steps.run(command, folder, check=False)
    if done.returncode:
        raise JobError(f"nvcc cannot compile {source.name}:\n{(done.stdout + done.stderr).strip()}")
    return done.stdout


@cache
def files_read(setup: Setup, source: Path) -> tuple[Path, ...]:
    """The file itself, and all that it includes."""
    command = [setup.tools.nvcc(), "-M", "-MT", "all", *architecture_switches(setup), source]
    rule = run_nvcc(setup, source, command).partition(":")[2]
    names = (re.sub(r"\\([ #])", r"\1", name).replace("$$", "$") for name in _NAME_IN_RULE.findall(rule))
    return tuple(dict.fromkeys([source, *(setup.work / "cuda_c" / name for name in names)]))
