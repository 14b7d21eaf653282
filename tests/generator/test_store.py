"""A snapshot is replaced whole or not at all, and other files are left alone."""

import itertools
import os
import resource
import signal
import subprocess
import sys

import pytest
from helpers import BINDGEN, assert_up_to_date, bind, bindgen, contents, error_of, write

OLD_HEADER = '#include "part.h"\nint old(void);'
# Its files are too large for the disk of one test.
NEW_HEADER = "int new(void);\n" + "".join(f"int f{number}(int);\n" for number in range(300))
LARGEST_FILE_ON_A_FULL_DISK = 20_000

MINE = "package Mine is end;"
COMMAND = ("--header", "lib.h", "-o", "out")

# Runs bindgen, and kills it once it has made as many changes to the snapshot as the first argument says.
KILLED_BINDGEN = """
import os
import signal
import sys

changes_left = int(sys.argv.pop(1))

def is_change(event, arguments):
    if event == "open":
        _path, mode, _flags = arguments
        return "w" in str(mode)
    return event in ("os.rename", "os.remove", "os.link", "os.mkdir")

def count_changes(event, arguments):
    global changes_left
    if is_change(event, arguments) and "out" in str(arguments[0]):
        if changes_left == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        changes_left -= 1

sys.addaudithook(count_changes)

from bindgen.__main__ import main
main()
"""


@pytest.fixture
def out(tmp_path):
    """A snapshot of the old header, with a file of the user's in it. The header is now the new one."""
    write(tmp_path, {"part.h": "int part(void);"})
    out = bind(tmp_path, OLD_HEADER)
    write(tmp_path, {"lib.h": NEW_HEADER, "out/ada/thin/mine.ads": MINE})
    return out


def test_stale_files_go_and_others_stay(out):
    thin = out / "ada/thin"
    assert sorted(os.listdir(thin)) == ["lib_h.ads", "mine.ads", "part_h.ads"]
    bindgen(*COMMAND, cwd=out.parent)
    assert sorted(os.listdir(thin)) == ["lib_h.ads", "mine.ads"]
    assert (thin / "mine.ads").read_text() == MINE


def test_a_file_of_the_user_is_never_overwritten(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);", "out/ada/thin/lib_h.ads": "mine"})
    assert error_of(*COMMAND, cwd=tmp_path) == (
        f"{tmp_path}/out/ada/thin/lib_h.ads is in the way, and bindgen did not write it. "
        "Move it, or choose another folder."
    )
    assert contents(tmp_path / "out") == {"ada/thin/lib_h.ads": b"mine"}


def test_a_manifest_of_another_tool_is_never_overwritten(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);", "out/manifest.json": "{}"})
    assert error_of(*COMMAND, cwd=tmp_path) == (
        f"{tmp_path}/out/manifest.json was not written by bindgen. Choose another folder, or move that file away."
    )
    assert contents(tmp_path / "out") == {"manifest.json": b"{}"}


def test_a_folder_that_cannot_be_written(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);"})
    assert error_of("--header", "lib.h", "-o", "/proc/out", cwd=tmp_path) == (
        "cannot write /proc/out: No such file or directory. The previous snapshot, if any, is unchanged. "
        "Choose a writable folder with -o."
    )


def test_a_folder_inside_a_file(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);"})
    assert error_of("--header", "lib.h", "-o", "lib.h/out", cwd=tmp_path) == (
        f"cannot write lib.h/out: {tmp_path}/lib.h is a file. Choose a folder with -o."
    )


def test_a_kill_at_any_step_leaves_one_whole_snapshot(out):
    """It kills later and later, until the snapshot is no longer the old one. Then it must be the new one."""
    old = contents(out)
    for changes in itertools.count(step=5):
        done = subprocess.run([sys.executable, "-c", KILLED_BINDGEN, str(changes), *COMMAND], cwd=out.parent)
        assert done.returncode in (0, -signal.SIGKILL)
        if done.returncode == 0 or contents(out) != old:
            break
    assert changes > 10, "the hook no longer sees how bindgen writes"
    assert_up_to_date(out)


def test_a_full_disk_keeps_the_old_snapshot(out):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE_ON_A_FULL_DISK, LARGEST_FILE_ON_A_FULL_DISK))

    old = contents(out)
    assert error_of(*COMMAND, cwd=out.parent, preexec_fn=limit_file_size, status=1) == (
        "cannot write out: File too large. The previous snapshot, if any, is unchanged. "
        "Free some space and try again."
    )
    assert contents(out) == old
    assert sorted(os.listdir(out.parent)) == ["lib.h", "out", "part.h"]


def test_runs_at_once_leave_one_whole_snapshot(out):
    runs = [subprocess.Popen([*BINDGEN, *COMMAND, f"-DRUN={number}"], cwd=out.parent) for number in range(4)]
    assert [each.wait() for each in runs] == [0, 0, 0, 0]
    assert_up_to_date(out)
