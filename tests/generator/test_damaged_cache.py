"""What the cache holds of NVIDIA's wheels heals itself, and needs no network while it is intact."""

import base64
import hashlib
import os
import shutil
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import contents

from bindgen.support import freshness
from bindgen.support.errors import JobError
from bindgen.toolkit import intact, wheels

RUNTIME = "nvidia-cuda-runtime==1.0"
NVCC = "nvidia-cuda-nvcc==1.0"
RELEASE = "cuda-toolkit==13.0.*"
PINS = {"release": "13.0.1", "cudart": RUNTIME}
HEADER = "nvidia/cu13/include/cuda.h"
PROGRAM = "nvidia/cu13/bin/nvcc"

# For each requirement, the name of its wheel and the files in it.
WHEELS = {
    RELEASE: ("cuda_toolkit-13.0.1", {"x/METADATA": f"Requires-Dist: {RUNTIME}; extra == 'cudart'"}),
    RUNTIME: ("nvidia_cuda_runtime-1.0", {HEADER: "int cuInit(void);"}),
    NVCC: ("nvidia_cuda_nvcc-1.0", {PROGRAM: "#!/bin/sh"}),
}
MERGED = {"include/cuda.h": b"int cuInit(void);", "bin/nvcc": b"#!/bin/sh"}


def hash_as_in_a_wheel(text):
    digest = hashlib.sha256(text.encode()).digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


class Index:
    """Stands in for pip."""

    def __init__(self):
        self.downloads = []
        self.is_reachable = True

    def download(self, requirement, into):
        if not self.is_reachable:
            raise JobError("cannot download")
        self.downloads.append(requirement)
        name, files = WHEELS[requirement]
        wheel = into / f"{name}-py3-none-any.whl"
        record = f"{name}.dist-info/RECORD"
        listing = ""
        with zipfile.ZipFile(wheel, "w") as archive:
            for member, text in files.items():
                archive.writestr(member, text)
                listing += f"{member},sha256={hash_as_in_a_wheel(text)},{len(text)}\n"
            archive.writestr(record, f"{listing}{record},,\n")
        return wheel


@pytest.fixture
def index(tmp_path, monkeypatch):
    stand_in = Index()
    monkeypatch.setenv("BINDGEN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(wheels, "_download", stand_in.download)
    return stand_in


def edit_unseen(path):
    """Changes the header or the pins, and keeps the size and the time stamp."""
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b"cuInit", b"cuExit").replace(b"==1.0", b"==2.0"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def cut(path):
    os.truncate(path, 5)


def forget_records(cache):
    """Leaves the cache as earlier versions of bindgen did."""
    records = list(cache.glob("*/.*.record"))
    assert records
    for record in records:
        record.unlink()


def file_of_pins(cache):
    [path] = (cache / "releases").glob("*.json")
    return path


each_damage = pytest.mark.parametrize("damage", [edit_unseen, cut, os.unlink])


@each_damage
@pytest.mark.parametrize("has_record", [True, False], ids=["with record", "without record"])
def test_a_damaged_wheel_is_fetched_again(tmp_path, index, damage, has_record):
    folder = wheels.unpacked(RUNTIME)
    whole = contents(folder)
    if not has_record:
        forget_records(tmp_path / "cache")
    damage(folder / HEADER)
    assert contents(wheels.unpacked(RUNTIME)) == whole
    assert index.downloads == [RUNTIME, RUNTIME]


def test_a_cleaner_leaves_only_folders(tmp_path, index):
    wheels.merged([NVCC, RUNTIME])
    for name in contents(tmp_path / "cache"):
        (tmp_path / "cache" / name).unlink()
    assert contents(wheels.merged([NVCC, RUNTIME])) == MERGED


@each_damage
def test_damaged_pins_are_looked_up_again(tmp_path, index, damage):
    wheels.pins_of("13.0")
    damage(file_of_pins(tmp_path / "cache"))
    index.is_reachable = False
    with pytest.raises(JobError, match=r"^cannot download$"):
        wheels.pins_of("13.0")
    index.is_reachable = True
    assert wheels.pins_of("13.0") == PINS


@pytest.mark.parametrize(
    "text", ["[]", "{}", '{"release": 13, "cudart": null}'], ids=["list", "empty", "wrong types"]
)
def test_pins_of_another_form_with_no_record(tmp_path, index, text):
    wheels.pins_of("13.0")
    forget_records(tmp_path / "cache")
    file_of_pins(tmp_path / "cache").write_text(text)
    assert wheels.pins_of("13.0") == PINS


@pytest.mark.parametrize(
    ("damage", "fetched_again"),
    [
        # Only damage to the content reaches the wheel through the hard link.
        pytest.param(edit_unseen, [RUNTIME], id="edit_unseen"),
        pytest.param(cut, [RUNTIME], id="cut"),
        pytest.param(os.unlink, [], id="unlink"),
    ],
)
def test_damage_in_the_merged_folder(index, damage, fetched_again):
    damage(wheels.merged([NVCC, RUNTIME]) / "include/cuda.h")
    assert contents(wheels.merged([NVCC, RUNTIME])) == MERGED
    assert index.downloads == [NVCC, RUNTIME, *fetched_again]


def test_a_wheel_that_has_healed_leaves_no_damage_in_the_merged_folder(index):
    wheels.merged([NVCC, RUNTIME])
    cut(wheels.unpacked(RUNTIME) / HEADER)
    wheels.unpacked(RUNTIME)
    assert contents(wheels.merged([NVCC, RUNTIME])) == MERGED


def test_a_program_that_has_lost_its_mode(index):
    (wheels.unpacked(NVCC) / PROGRAM).chmod(0o644)
    index.is_reachable = False
    assert os.access(wheels.unpacked(NVCC) / PROGRAM, os.X_OK)


def test_an_earlier_cache_serves_offline_and_then_reads_no_file(tmp_path, index, monkeypatch):
    def use():
        assert wheels.pins_of("13.0") == PINS
        assert contents(wheels.merged([NVCC, RUNTIME])) == MERGED
        assert (wheels.unpacked(RUNTIME) / HEADER).read_text() == "int cuInit(void);"

    use()
    forget_records(tmp_path / "cache")
    index.is_reachable = False
    use()
    time.sleep(0.05)  # A status vouches for a file only after a tick of the clock.
    use()
    for module in (freshness, intact):
        monkeypatch.setattr(module, "digest", lambda path: pytest.fail(f"{path} was read"))
    use()


def test_a_copied_cache_is_not_vouched_for_by_the_original(tmp_path, index, monkeypatch):
    whole = contents(wheels.unpacked(RUNTIME))
    copy = shutil.copytree(tmp_path / "cache", tmp_path / "copy")
    monkeypatch.setenv("BINDGEN_CACHE", str(copy))
    [header] = copy.rglob("cuda.h")
    cut(header)
    assert contents(wheels.unpacked(RUNTIME)) == whole


def test_many_at_once_heal_it_once(index):
    cut(wheels.merged([NVCC, RUNTIME]) / "include/cuda.h")
    with ThreadPoolExecutor(8) as pool:
        seen = list(pool.map(lambda _: contents(wheels.merged([NVCC, RUNTIME])), range(8)))
    assert seen == [MERGED] * 8
    assert index.downloads == [NVCC, RUNTIME, RUNTIME]
