"""Recognises a toolkit in NVIDIA's, Debian's, conda's and the wheels' layouts."""

import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bindgen.support.errors import InputError

ROOT_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH")
_USUAL_FOLDERS = ("/usr/local/cuda", "/opt/cuda", "/usr")
_NEEDED = ("cuda_runtime.h", "cuda_runtime_api.h", "crt/host_config.h")
_VERSION = re.compile(rb"^\s*#\s*define\s+CUDA(?:RT)?_VERSION\s+(\d+)", re.MULTILINE)
_WHEEL_FOLDERS = ("nvidia", "lib/python*/site-packages/nvidia")
_CURE = "Give the folder that holds include/cuda.h, or fetch the headers with --cuda-version X.Y."


@dataclass(frozen=True)
class Toolkit:
    version: tuple[int, int]
    include_dirs: tuple[Path, ...]
    origin: str
    follows_driver: bool = False  # Whether another driver may lead to another toolkit.

    @property
    def name(self) -> str:
        return f"{self.version[0]}.{self.version[1]}"

    def header(self, name: str) -> Path | None:
        return next((path for folder in self.include_dirs if (path := folder / name).is_file()), None)

    def _bases(self) -> list[Path]:
        """Beside each include folder, and above `targets/<machine>`."""
        near = [folder.parent for folder in self.include_dirs]
        return list(
            dict.fromkeys([*near, *(base.parents[1] for base in near if base.parent.name == "targets")])
        )

    def library_dirs(self) -> list[Path]:
        names = ("lib64", "lib", f"lib/{platform.machine()}-linux-gnu")
        return [path for base in self._bases() for name in names if (path := base / name).is_dir()]

    def file(self, *patterns: str) -> Path | None:
        return next((path for base in self._bases() for p in patterns for path in sorted(base.glob(p))), None)


def _layouts(root: Path) -> Iterator[list[Path]]:
    """Each way that `root` may hold headers: the folder of cuda.h first, then the ones beside it."""
    yield [root / "include"]
    machines = {"aarch64": ("sbsa", "aarch64")}.get(platform.machine(), (platform.machine(),))
    for machine in (*machines, "*"):
        yield from ([folder] for folder in sorted(root.glob(f"targets/{machine}-linux/include")))
    for wheels in (*(path for name in _WHEEL_FOLDERS for path in sorted(root.glob(name))), root):
        yield from ([folder] for folder in sorted(wheels.glob("cu[0-9]*/include"), reverse=True))
        yield [wheels / "cuda_runtime/include", *sorted(wheels.glob("*/include"))]
    yield [root / "usr/include"]
    if root.parts[-2:] in (("lib", "cuda"), ("lib", "nvidia-cuda-toolkit")):  # Debian's holds only links.
        yield [root.parents[1] / "include"]
    yield [root]


def at(root: Path, origin: str) -> Toolkit:
    if not root.is_dir():
        raise InputError(f"{root} (from {origin}) is not a folder. {_CURE}")
    root = root.resolve()
    problem = None
    for folders in _layouts(root):
        if (folders[0] / "cuda.h").is_file():
            if folders[0].parent.name == "cuda_runtime":
                folders = [folders[0], *sorted(folders[0].parents[1].glob("*/include"))]
            try:
                return from_folders(folders, f"{root} (from {origin})")
            except InputError as error:
                problem = problem or error
    raise problem or InputError(f"{root} (from {origin}) holds no cuda.h. {_CURE}")


def from_folders(folders: Sequence[Path], origin: str) -> Toolkit:
    driver = folders[0] / "cuda.h"
    version = _version_in(driver)
    if not version or b"CUresult" not in driver.read_bytes():
        raise InputError(f"{driver} is not NVIDIA's cuda.h: it lacks CUDA_VERSION or CUresult. {_CURE}")
    toolkit = Toolkit(version, tuple(dict.fromkeys(folder.resolve() for folder in folders)), origin)
    if missing := [name for name in _NEEDED if not toolkit.header(name)]:
        raise InputError(
            f"the toolkit at {origin} is partial: it lacks {', '.join(missing)}. "
            f"Install the rest of it, or fetch the headers with --cuda-version {toolkit.name}."
        )
    return toolkit


def _version_in(header: Path) -> tuple[int, int] | None:
    try:
        found = _VERSION.search(header.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {header}: {error.strerror}. Check its permissions.") from error
    return (int(found[1]) // 1000, int(found[1]) % 1000 // 10) if found else None


def chosen_by_environment() -> Toolkit | None:
    """A variable that is set is the user's choice, so a wrong one is an error."""
    name = next((name for name in ROOT_VARIABLES if os.environ.get(name)), None)
    return at(Path(os.environ[name]), name) if name else None


def usual_places() -> list[Path]:
    """What `installed` looks at first."""
    roots = [*filter(None, map(os.environ.get, ROOT_VARIABLES)), *_USUAL_FOLDERS]
    return [*(Path(root, "include/cuda.h") for root in roots), *(Path(d, "nvcc") for d in os.get_exec_path())]


def installed() -> Iterator[Toolkit]:
    nvcc = shutil.which("nvcc")
    guesses = [(Path(os.environ[name]), name) for name in ROOT_VARIABLES if os.environ.get(name)]
    guesses += [(Path(nvcc).resolve().parents[1], "nvcc on PATH")] if nvcc else []
    guesses += [(Path(folder), "the usual folder") for folder in _USUAL_FOLDERS]
    guesses += [
        (path, "the usual folder") for path in sorted(Path("/usr/local").glob("cuda-*"), reverse=True)
    ]
    guesses += [(Path(folder, "nvidia"), "installed wheels") for folder in sys.path if os.path.isabs(folder)]
    for root, origin in guesses:
        try:
            yield at(root, origin)
        except InputError:
            continue
