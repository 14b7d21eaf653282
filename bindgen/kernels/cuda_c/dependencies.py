"""Which files nvcc reads for a .cu file. It is asked in each build, since a new header may hide another."""

import re
from functools import cache
from pathlib import Path

from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import Command
from bindgen.kernels.toolchain import cuda_tools
from bindgen.support.errors import JobError

# In a rule for make, a backslash joins lines or makes a space part of a name.
_NAME_IN_RULE = re.compile(
    r"""(?: \\[ #]    # An escaped space or hash.
          | [^\s\\]   # A plain character.
          | \\(?!\n)  # Any other backslash, unless it ends the line.
        )+""",
    re.VERBOSE,
)
_ESCAPED = re.compile(r"\\([ #])")


def architecture_switches(setup: Setup) -> list[str]:
    names = cuda_tools.architectures(setup.options.architectures)
    oldest = cuda_tools.plain_architecture(names[0])  # The PTX of 90a would not do for later GPUs.
    return [
        *(f"-gencode=arch=compute_{name},code=sm_{name}" for name in names),
        f"-gencode=arch=compute_{oldest},code=compute_{oldest}",
        "--no-compress",  # Older drivers cannot read the compression of CUDA 13.
    ]


def nvcc_folder(setup: Setup) -> Path:
    return setup.work / "cuda_c"


def run_nvcc(setup: Setup, source: Path, command: Command) -> str:
    folder = nvcc_folder(setup)
    folder.mkdir(exist_ok=True)
    done = setup.steps.run(command, folder, check=False)
    if done.returncode:
        output = (done.stdout + done.stderr).strip()
        raise JobError(f"nvcc cannot compile {source.name}:\n{output}")
    return done.stdout


@cache
def files_read(setup: Setup, source: Path) -> tuple[Path, ...]:
    """The file itself, and all that it includes."""
    switches = [*architecture_switches(setup), *setup.tools.library_includes()]
    command = [setup.tools.nvcc(), "-M", "-MT", "all", *switches, source]
    _, _, prerequisites = run_nvcc(setup, source, command).partition(":")
    included = [nvcc_folder(setup) / _unescaped(name) for name in _NAME_IN_RULE.findall(prerequisites)]
    return tuple(dict.fromkeys([source, *included]))


def _unescaped(name: str) -> str:
    return _ESCAPED.sub(r"\1", name).replace("$$", "$")
