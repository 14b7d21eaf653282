"""Fetches the parts of a CUDA release from NVIDIA's wheels into the cache.

pip does the download, so the user's index, proxy and certificates apply, and hashes are checked.
NVIDIA's `cuda-toolkit` package says which version of each part belongs to a release.
"""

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

from bindgen.errors import InputError, JobError
from bindgen.system import cache_folder, locked, progress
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
    record = folder / f"{re.sub(r'[^0-9a-z.]+', '_', requirement)}.json"
    with locked(folder):
        try:
            pins: dict[str, str] = json.loads(record.read_text())
            return pins
        except (OSError, ValueError):
            progress(f"Looking up {requirement}")
        try:
            with tempfile.TemporaryDirectory() as scratch:
                wheel = _download(requirement, Path(scratch))
                if not wheel:
                    return None
                with zipfile.ZipFile(wheel) as archive:
                    metadata = archive.read(
                        next(n for n in archive.namelist() if n.endswith("/METADATA"))
                    ).decode()
            pins = {"release": wheel.name.split("-")[1]}
            for name, version, part in _PIN.findall(metadata):
                if re.sub(r"-cu\d+$", "", name).endswith(f"-{_PROGRAM_NAMES.get(part, part)}"):
                    pins[part] = f"{name}=={version}"
            record.write_text(json.dumps(pins))
        except (OSError, zipfile.BadZipFile, zlib.error) as error:
            raise _broken(requirement, error) from error
        return pins


def unpacked(pin: str) -> Path:
    """A folder appears under its final name only when it is whole."""
    folder = cache_folder("wheels")
    final = folder / pin.replace("==", "-")
    if final.is_dir():
        return final
    with locked(folder):
        for stale in folder.glob(".partial-*"):
            shutil.rmtree(stale, ignore_errors=True)
        if final.is_dir():
            return final
        progress(f"Fetching {pin}")
        try:
            with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as scratch:
                wheel = _download(pin, Path(scratch))
                if not wheel:
                    raise JobError(
                        f"the package index has no {pin}. Use an installed toolkit with --cuda-root."
                    )
                progress(f"Unpacking {wheel.name} ({wheel.stat().st_size / 1e6:.1f} MB)")
                with zipfile.ZipFile(wheel) as archive:
                    archive.extractall(Path(scratch, "whole"))
                for program in Path(scratch, "whole").rglob("bin/*"):
                    program.chmod(0o755)
                os.rename(Path(scratch, "whole"), final)
        except (OSError, zipfile.BadZipFile, zlib.error) as error:
            raise _broken(pin, error) from error
    return final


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
    """The wheels' shared folder as pip would install it, which nvcc needs to find its parts."""
    parts = [path for pin in pins for path in unpacked(pin).glob("nvidia/cu[0-9]*")]
    folder = cache_folder("merged")
    final = folder / pins[0].replace("==", "-")
    with locked(folder):
        if not final.is_dir():
            shutil.rmtree(folder / ".partial", ignore_errors=True)
            for part in parts:
                shutil.copytree(part, folder / ".partial", dirs_exist_ok=True, copy_function=os.link)
            (folder / ".partial").rename(final)
    return final
