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
from bindgen.toolkit.versions import CudaVersion

ROOT_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH")
_USUAL_FOLDERS = ("/usr/local/cuda", "/opt/cuda", "/usr")
NEEDED_HEADERS = ("cuda_runtime.h", "cuda_runtime_api.h", "crt/host_config.h")
# As in "#define CUDA_VERSION 12090".
_VERSION_MACRO = re.compile(rb"^\s*#\s*define\s+CUDA(?:RT)?_VERSION\s+(?P<number>\d+)", re.MULTILINE)
_WHEEL_FOLDERS = ("nvidia", "lib/python*/site-packages/nvidia")
_CURE = "Give the folder that holds include/cuda.h, or fetch the headers with --cuda-version X.Y."


@dataclass(frozen=True)
class Toolkit:
    version: CudaVersion
    include_dirs: tuple[Path, ...]
    origin: str
    follows_driver: bool = False  # Whether another driver may lead to another toolkit.

    @property
    def name(self) -> str:
        return self.version.name

    def header(self, name: str) -> Path | None:
        for folder in self.include_dirs:
            path = folder / name
            if path.is_file():
                return path
        return None

    def library_dirs(self) -> list[Path]:
        names = ("lib64", "lib", f"lib/{platform.machine()}-linux-gnu")
        folders = []
        for base in self._bases():
            folders += [base / name for name in names if (base / name).is_dir()]
        return folders

    def file(self, *patterns: str) -> Path | None:
        for base in self._bases():
            for pattern in patterns:
                if found := sorted(base.glob(pattern)):
                    return found[0]
        return None

    def _bases(self) -> list[Path]:
        """Where `bin` and `lib` may be: beside each include folder, and above `targets/<machine>`."""
        beside = [folder.parent for folder in self.include_dirs]
        above_targets = [base.parent.parent for base in beside if base.parent.name == "targets"]
        return list(dict.fromkeys(beside + above_targets))


def at(root: Path, origin: str) -> Toolkit:
    """`origin` says, for messages, who has named this root."""
    if not root.is_dir():
        raise InputError(f"{root} (from {origin}) is not a folder. {_CURE}")
    root = root.resolve()
    place = f"{root} (from {origin})"
    problems = []
    for folder in _possible_include_dirs(root):
        if (folder / "cuda.h").is_file():
            try:
                return from_folders([folder, *_of_neighbouring_wheels(folder)], origin=place)
            except InputError as error:
                problems.append(error)
    if problems:
        raise problems[0]
    raise InputError(f"{place} holds no cuda.h. {_CURE}")


def _possible_include_dirs(root: Path) -> Iterator[Path]:
    """Each folder where a toolkit at `root` may have its cuda.h."""
    yield root / "include"

    # NVIDIA's installers and conda.
    machines = ["sbsa", "aarch64"] if platform.machine() == "aarch64" else [platform.machine()]
    for machine in (*machines, "*"):
        yield from sorted(root.glob(f"targets/{machine}-linux/include"))

    # Wheels share one folder since CUDA 13. Before, each had its own.
    wheel_folders = []
    for pattern in _WHEEL_FOLDERS:
        wheel_folders += sorted(root.glob(pattern))
    for wheels in (*wheel_folders, root):
        yield from sorted(wheels.glob("cu[0-9]*/include"), reverse=True)
        yield wheels / "cuda_runtime/include"

    # Debian. Its folders in /usr/lib hold only links.
    yield root / "usr/include"
    if root.parent.name == "lib" and root.name in ("cuda", "nvidia-cuda-toolkit"):
        yield root.parent.parent / "include"

    yield root


def _of_neighbouring_wheels(include_dir: Path) -> list[Path]:
    """The include folders of those that have a folder of their own: all before CUDA 13, and then NCCL."""
    wheel = include_dir.parent
    if re.fullmatch(r"cu\d+", wheel.name):
        return sorted(wheel.parent.glob("nccl/include"))
    if wheel.name != "cuda_runtime":
        return []
    return sorted(wheel.parent.glob("*/include"))


def from_folders(folders: Sequence[Path], origin: str) -> Toolkit:
    """The first folder holds cuda.h."""
    version = _version_in(folders[0] / "cuda.h")
    include_dirs = tuple(dict.fromkeys(folder.resolve() for folder in folders))
    toolkit = Toolkit(version, include_dirs, origin)
    missing = [name for name in NEEDED_HEADERS if not toolkit.header(name)]
    if missing:
        raise InputError(
            f"the toolkit at {origin} is partial: it lacks {', '.join(missing)}. "
            f"Install the rest of it, or fetch the headers with --cuda-version {toolkit.name}."
        )
    return toolkit


def _version_in(cuda_h: Path) -> CudaVersion:
    try:
        content = cuda_h.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {cuda_h}: {error.strerror}. Check its permissions.") from error
    macro = _VERSION_MACRO.search(content)
    if not macro or b"CUresult" not in content:
        raise InputError(f"{cuda_h} is not NVIDIA's cuda.h: it lacks CUDA_VERSION or CUresult. {_CURE}")
    return CudaVersion.from_number(int(macro["number"]))


def _roots_in_environment() -> dict[str, Path]:
    return {name: Path(os.environ[name]) for name in ROOT_VARIABLES if os.environ.get(name)}


def chosen_by_environment() -> Toolkit | None:
    """A variable that is set is the user's choice, so a wrong one is an error."""
    for variable in ROOT_VARIABLES:
        if root := os.environ.get(variable):
            return at(Path(root), origin=variable)
    return None


def installed() -> Iterator[Toolkit]:
    """The toolkits of this machine, the likeliest choice first."""
    for root, origin in likely_roots():
        try:
            yield at(root, origin)
        except InputError:
            continue


def likely_roots() -> Iterator[tuple[Path, str]]:
    """Each with its origin."""
    for variable, root in _roots_in_environment().items():
        yield root, variable
    if nvcc := shutil.which("nvcc"):
        bin_folder = Path(nvcc).resolve().parent
        yield bin_folder.parent, "nvcc on PATH"
    for folder in _USUAL_FOLDERS:
        yield Path(folder), "the usual folder"
    for root in sorted(Path("/usr/local").glob("cuda-*"), reverse=True):
        yield root, "the usual folder"
    for folder in sys.path:
        if os.path.isabs(folder):
            yield Path(folder, "nvidia"), "installed wheels"
