"""Fetches the parts of a CUDA release from NVIDIA's wheels into the cache.

pip does the download, so the user's index, proxy and certificates apply, and hashes are checked.
NVIDIA's `cuda-toolkit` package says which version of each part belongs to a release.
All that is kept has a record of its content, and is fetched or merged again when it is damaged.
"""

import contextlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from bindgen.support.errors import InputError, JobError
from bindgen.support.files import cache_folder, locked
from bindgen.support.freshness import Record
from bindgen.support.progress import progress
from bindgen.toolkit.intact import is_intact, matches_own_hashes, record_path, seal
from bindgen.toolkit.layouts import Toolkit, from_folders

DEFAULT_VERSION = "13.0"
_PIN = re.compile(r"Requires-Dist: ([\w-]+)==([\d.]+?)(?:\.\*)?;.*extra == '(\w+)'")
_PROGRAM_NAMES = {"cudart": "cuda-runtime"}


def _download(requirement: str, into: Path) -> Path | None:
    """The wheel, or None if the index has none that fits."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--no-cache-dir"]
    command += ["--disable-pip-version-check", "--no-input", "--dest", str(into), requirement]
    # On a terminal pip draws its own progress bar.
    live = sys.stderr.isatty()
    done = subprocess.run(
        command,
        stdout=sys.stderr if live else subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    if done.returncode == 0:
        return next(into.glob("*.whl"))
    if re.search(r"from versions: \d", done.stderr):
        return None
    reason = next((line for line in done.stderr.splitlines() if "Retrying" in line or "ERROR" in line), "")
    raise JobError(
        f"cannot download {requirement}: {reason.strip() or done.stderr.strip()[-300:]}\n"
        "Check the network and pip's settings and try again, or use an installed toolkit with --cuda-root."
    )


def _broken(what: str, error: Exception) -> JobError:
    return JobError(
        f"cannot unpack {what}: {error}. Nothing was kept: free some space if needed, and try again."
    )


def _release(requirement: str) -> dict[str, str] | None:
    """The pinned wheel of each part, and the release's own version under the key `release`."""
    folder = cache_folder("releases")
    kept = folder / f"{re.sub(r'[^0-9a-z.]+', '_', requirement)}.json"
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
            except (OSError, zipfile.BadZipFile, zlib.error) as error:
                raise _broken(requirement, error) from error
        record.begin()
        record.finish([kept])
        return pins


def _pins_in(kept: Path) -> dict[str, str] | None:
    """None unless the file has the form of a release's pins."""
    try:
        pins = json.loads(kept.read_text())
    except (OSError, ValueError):
        return None
    if not isinstance(pins, dict) or not {"release", "cudart"} <= pins.keys():
        return None
    return pins if all(isinstance(pin, str) for pin in pins.values()) else None


def _look_up(requirement: str) -> dict[str, str] | None:
    with tempfile.TemporaryDirectory() as scratch:
        wheel = _download(requirement, Path(scratch))
        if not wheel:
            return None
        with zipfile.ZipFile(wheel) as archive:
            metadata = archive.read(next(n for n in archive.namelist() if n.endswith("/METADATA"))).decode()
    pins = {"release": wheel.name.split("-")[1]}
    for name, version, part in _PIN.findall(metadata):
        if re.sub(r"-cu\d+$", "", name).endswith(f"-{_PROGRAM_NAMES.get(part, part)}"):
            pins[part] = f"{name}=={version}"
    return pins


@contextlib.contextmanager
def _replacing(final: Path) -> Iterator[Path]:
    """A folder to fill, which takes the final name only when it is whole. The caller holds the lock."""
    for stale in final.parent.glob(".partial*"):
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=final.parent) as scratch:
        whole = Path(scratch, "whole")
        whole.mkdir()
        yield whole
        if os.path.lexists(final):
            final.rename(Path(scratch, "damaged"))
        whole.rename(final)


def unpacked(pin: str) -> Path:
    """The folder of a wheel's files, each as it was fetched."""
    folder = cache_folder("wheels")
    final = folder / pin.replace("==", "-")
    record = Record(record_path(final), recipe=pin)
    if is_intact(record):
        return final
    with locked(folder):
        if is_intact(record):  # Another process has done the work.
            return final
        try:
            if not matches_own_hashes(final):
                _fetch_wheel(pin, final)
            seal(final, record)
        except (OSError, zipfile.BadZipFile, zlib.error) as error:
            raise _broken(pin, error) from error
    return final


def _fetch_wheel(pin: str, final: Path) -> None:
    progress(
        f"Fetching {pin} again: its copy in the cache is damaged" if final.exists() else f"Fetching {pin}"
    )
    with _replacing(final) as whole:
        wheel = _download(pin, into=whole.parent)
        if not wheel:
            raise JobError(f"the package index has no {pin}. Use an installed toolkit with --cuda-root.")
        progress(f"Unpacking {wheel.name} ({wheel.stat().st_size / 1e6:.1f} MB)")
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(whole)


def _toolkit(pins: dict[str, str], parts: Sequence[str]) -> Toolkit:
    wanted = ["cudart", "crt" if "crt" in pins else "nvcc", *parts]
    if missing := [part for part in wanted if part not in pins]:
        raise InputError(f"NVIDIA has no wheel of {missing[0]} for CUDA {pins['release']}. Use --cuda-root.")
    folders = [path for part in wanted for path in sorted(unpacked(pins[part]).glob("nvidia/*/include"))]
    return from_folders(folders, f"NVIDIA's wheels for release {pins['release']}")


def pins_of(version: str) -> dict[str, str]:
    if not re.fullmatch(r"\d+\.\d+(\.\d+)?", version):
        raise InputError(f"'{version}' is not a CUDA version. Write it like {DEFAULT_VERSION}.")
    if pins := _release(f"cuda-toolkit=={version}.*"):
        return pins
    raise InputError(
        f"NVIDIA has no wheels for CUDA {version}; they start with 11.8. "
        "Choose another version, or use an installed toolkit with --cuda-root."
    )


def fetch(version: str, parts: Sequence[str] = ()) -> Toolkit:
    return _toolkit(pins_of(version), parts)


def each_update(version: str, parts: Sequence[str]) -> Iterator[Toolkit]:
    """Every update of a release, newest first."""
    pins: dict[str, str] | None = pins_of(version)
    while pins:
        yield _toolkit(pins, parts)
        pins = _release(f"cuda-toolkit=={version}.*,<{pins['release']}")


def merged(pins: Sequence[str]) -> Path:
    """The wheels' shared folder as pip would install it, which nvcc needs to find its parts.

    Its files are hard links into the wheels. Damage to one is damage to both, and a wheel that is fetched
    again leaves the damaged file here. So this folder has a record of its own.
    """
    folder = cache_folder("merged")
    final = folder / pins[0].replace("==", "-")
    record = Record(record_path(final), recipe=list(pins))
    if is_intact(record):
        return final
    with locked(folder):
        if is_intact(record):
            return final
        parts = [path for pin in pins for path in unpacked(pin).glob("nvidia/cu[0-9]*")]
        try:
            with _replacing(final) as whole:
                for part in parts:
                    shutil.copytree(part, whole, dirs_exist_ok=True, copy_function=_link_or_copy)
            seal(final, record)
        except OSError as error:
            raise _broken(pins[0], error) from error
    return final


def _link_or_copy(source: str, target: str) -> None:
    Path(target).unlink(missing_ok=True)  # A copy onto a link would change the wheel that it leads to.
    try:
        os.link(source, target)
    except OSError:  # Some file systems have no hard links.
        shutil.copy2(source, target)
