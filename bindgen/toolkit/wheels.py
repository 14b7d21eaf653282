"""Fetches the parts of a CUDA release from NVIDIA's wheels into the cache.

pip does the download, so the user's index, proxy and certificates apply, and hashes are checked.
NVIDIA's `cuda-toolkit` package says which version of each part belongs to a release.
All that is kept has a record of its content, and is fetched or merged again when it is damaged.

Most runs find everything in the cache. What only fetching needs is imported where it is used.
"""

import contextlib
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from bindgen.support.atomic import remove_leftovers, replacing
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import cache_folder, locked
from bindgen.support.freshness import Record
from bindgen.support.progress import progress
from bindgen.toolkit import versions
from bindgen.toolkit.intact import is_intact, matches_own_hashes, record_path, recorded_in, seal
from bindgen.toolkit.layouts import Toolkit, from_folders

DEFAULT_VERSION = versions.DEFAULT.name
# The wheel of each part, as in {"cudart": "nvidia-cuda-runtime==13.0.96"}.
# The key "release" has the version of the release itself.
Pins = dict[str, str]
# NCCL is no part of a release, and has new versions of its own. These stay fixed, and so do the snapshots.
_NCCL_BY_MAJOR = {
    "11": "nvidia-nccl-cu11==2.21.5",
    "12": "nvidia-nccl-cu12==2.28.9",
    "13": "nvidia-nccl-cu13==2.28.9",
}
_PIN = re.compile(r"[A-Za-z][\w.-]*==\d[\w.]*")

_PIP_DOWNLOAD = (
    "download",
    "--no-deps",
    "--only-binary=:all:",
    "--no-cache-dir",
    "--disable-pip-version-check",
    "--no-input",
)
_MOST_CHARACTERS_SHOWN = 300


# Toolkits


def fetch(version: str) -> Toolkit:
    return toolkit_of(pins_of(version))


def toolkit_of(pins: Pins, parts: Sequence[str] = ()) -> Toolkit:
    holder_of_crt_headers = "crt" if "crt" in pins else "nvcc"
    essential = ["cudart", holder_of_crt_headers]
    for part in essential:
        if part not in pins:
            raise InputError(f"NVIDIA has no wheel of {part} for CUDA {pins['release']}. Use --cuda-root.")
    folders = include_dirs_of_parts(pins, [*essential, *parts])
    return from_folders(folders, origin=f"NVIDIA's wheels for release {pins['release']}")


def include_dirs_of_parts(pins: Pins, parts: Sequence[str]) -> list[Path]:
    """Without those that the release lacks: its libraries then do not depend on them."""
    folders = []
    for part in parts:
        if pin := pin_of(pins, part):
            folders += include_dirs_of(pin)
    return folders


def include_dirs_of(pin: str) -> list[Path]:
    return sorted(unpacked(pin).glob("nvidia/*/include"))


# The pins of a release


def pins_of(version: str) -> Pins:
    if not versions.is_version(version):
        raise InputError(f"'{version}' is not a CUDA version. Write it like {DEFAULT_VERSION}.")
    try:
        pins = _release(f"cuda-toolkit=={version}.*")
    except JobError as error:
        raise JobError(versions.with_doubt_about(version, failure=str(error))) from error
    if not pins:
        raise InputError(versions.why_no_wheels(version))
    return pins


def kept_updates(version: str) -> list[Pins]:
    """Those updates of a release that the cache knows of. This needs no network."""
    kept = [_pins_in(path) for path in sorted(cache_folder("releases").glob("*.json"))]
    return [pins for pins in kept if pins and pins["release"].startswith(f"{version}.")]


def updates_of(version: str) -> Iterator[Pins]:
    """Every update of a release, newest first."""
    pins: Pins | None = pins_of(version)
    while pins:
        yield pins
        pins = _release(f"cuda-toolkit=={version}.*,<{pins['release']}")


def pin_of(pins: Pins, part: str) -> str | None:
    """None if the release has no such part. In the place of a part, a rule may give a pin of its own."""
    if _PIN.fullmatch(part):
        return part
    if part in pins:
        return pins[part]
    release = pins["release"]
    if part == "nccl":
        major, _, _ = release.partition(".")
        return _NCCL_BY_MAJOR.get(major)
    # The pins that an earlier version of bindgen has left in the cache lack nvJitLink and NVML.
    all_pins = _release(f"cuda-toolkit=={release}") or {}
    return all_pins.get(part)


def _release(requirement: str) -> Pins | None:
    """The newest release that fits, if there is one."""
    folder = cache_folder("releases")
    file_name = re.sub(r"[^0-9a-z.]+", "_", requirement)
    kept = folder / f"{file_name}.json"
    record = Record(record_path(kept), recipe=requirement)
    with locked(folder):
        pins = _pins_in(kept)
        if pins and record.holds():
            return pins
        # Earlier versions of bindgen kept no record. What they have left must serve offline too.
        if not pins or record_path(kept).exists():
            progress(f"Looking up {requirement}")
            try:
                pins = _look_up(requirement)
                if not pins:
                    return None
                kept.write_text(json.dumps(pins))
            except OSError as error:
                raise _cannot_unpack(requirement, error) from error
        record.begin()
        record.finish([kept])
        return pins


def _pins_in(kept: Path) -> Pins | None:
    """None unless the file has the form of a release's pins."""
    try:
        pins = json.loads(kept.read_text())
    except (OSError, ValueError):
        return None
    if not isinstance(pins, dict) or "release" not in pins or "cudart" not in pins:
        return None
    if not all(isinstance(pin, str) for pin in pins.values()):
        return None
    return pins


def _look_up(requirement: str) -> Pins | None:
    from bindgen.toolkit import wheel_contents

    with tempfile.TemporaryDirectory() as scratch:
        wheel = _download(requirement, Path(scratch))
        if not wheel:
            return None
        return {"release": wheel_contents.version_of(wheel)} | wheel_contents.pinned_parts(wheel)


# Folders of the cache


def unpacked(pin: str) -> Path:
    """The folder of a wheel's files, each as it was fetched."""
    final = cache_folder("wheels") / _folder_name(pin)
    record = Record(record_path(final), recipe=pin)
    if is_intact(record):
        return final
    with locked(final.parent):
        if is_intact(record):  # Another process has done the work.
            return final
        _clean_up_after_killed_runs(final.parent)
        try:
            if not matches_own_hashes(final):
                _fetch_wheel(pin, final)
            seal(final, record)
        except OSError as error:
            raise _cannot_unpack(pin, error) from error
    return final


def _fetch_wheel(pin: str, final: Path) -> None:
    from bindgen.toolkit import wheel_contents

    if final.exists():
        progress(f"Fetching {pin} again: its copy in the cache is damaged")
    else:
        progress(f"Fetching {pin}")
    with _new_folder(final) as new:
        wheel = _download(pin, into=new)
        if not wheel:
            raise JobError(f"the package index has no {pin}. Use an installed toolkit with --cuda-root.")
        megabytes = wheel.stat().st_size / 1e6
        progress(f"Unpacking {wheel.name} ({megabytes:.1f} MB)")
        wheel_contents.unpack(wheel, into=new)
        wheel.unlink()


def merged(pins: Sequence[str]) -> Path:
    """The wheels' shared folder as pip would install it, which nvcc needs to find its parts.

    Its files are hard links into the wheels. Damage to one is damage to both, and a wheel that is fetched
    again leaves the damaged file here. So this folder has a record of its own.
    """
    final = cache_folder("merged") / _folder_name(pins[0])
    record = Record(record_path(final), recipe=list(pins))
    if is_intact(record):
        return final
    with locked(final.parent):
        if is_intact(record):  # Another process has done the work.
            return final
        _clean_up_after_killed_runs(final.parent)
        parts: list[Path] = []
        for pin in pins:
            parts += unpacked(pin).glob("nvidia/cu[0-9]*")
        try:
            with _new_folder(final) as new:
                for part in parts:
                    shutil.copytree(part, new, dirs_exist_ok=True, copy_function=_link_or_copy)
            seal(final, record)
        except OSError as error:
            raise _cannot_unpack(pins[0], error) from error
    return final


def _link_or_copy(source: str, target: str) -> None:
    Path(target).unlink(missing_ok=True)  # A copy onto a link would change the wheel that it leads to.
    try:
        os.link(source, target)
    except OSError:  # Some file systems have no hard links.
        shutil.copy2(source, target)


def _folder_name(pin: str) -> str:
    return pin.replace("==", "-")


@contextlib.contextmanager
def _new_folder(final: Path) -> Iterator[Path]:
    """A folder to fill, which takes the final name only when it is whole. The caller holds the lock."""
    # An empty record vouches for nothing. After a kill, it leads a later run to what this one has left.
    record_path(final).touch()
    with replacing(final) as new:
        new.mkdir()
        yield new
        # Some file systems cannot exchange two folders, so the damaged one goes first.
        if final.is_dir() and not final.is_symlink():
            shutil.rmtree(final)
        else:
            final.unlink(missing_ok=True)


def _clean_up_after_killed_runs(folder: Path) -> None:
    """The caller holds the lock."""
    for kept in recorded_in(folder):
        remove_leftovers(kept)
    for leftover in folder.glob(".partial-*"):  # As earlier versions of bindgen named them.
        shutil.rmtree(leftover, ignore_errors=True)


def _cannot_unpack(what: str, error: OSError) -> JobError:
    return JobError(
        f"cannot unpack {what}: {error}. Nothing was kept: free some space if needed, and try again."
    )


# pip


def _download(requirement: str, into: Path) -> Path | None:
    """The wheel, or None if the index has none that fits."""
    import subprocess

    shows_progress_bar = sys.stderr.isatty()  # On a terminal pip draws its own.
    done = subprocess.run(
        [sys.executable, "-m", "pip", *_PIP_DOWNLOAD, "--dest", str(into), requirement],
        stdout=sys.stderr if shows_progress_bar else subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    if done.returncode == 0:
        return next(into.glob("*.whl"))
    if _index_has_only_other_versions(done.stderr):
        return None
    raise JobError(
        f"cannot download {requirement}: {_reason_in(done.stderr)}\n"
        "Check the network and pip's settings and try again, or use an installed toolkit with --cuda-root."
    )


def _index_has_only_other_versions(pip_errors: str) -> bool:
    """pip's status is the same when it cannot reach the index. But then it says "from versions: none"."""
    return re.search(r"from versions: \d", pip_errors) is not None


def _reason_in(pip_errors: str) -> str:
    for line in pip_errors.splitlines():
        if "Retrying" in line or "ERROR" in line:
            return line.strip()
    return pip_errors.strip()[-_MOST_CHARACTERS_SHOWN:]
