"""A snapshot is replaced whole or not at all, and other files are left alone."""

import os
import resource
import signal
import subprocess
import sys

import pytest
from helpers import BINDGEN, bind, bindgen, contents, refusal, run, write

OLD, NEW = (
    '#include "part.h"\nint old(void);',
    "int new(void);\n" + "".join(f"int f{n}(int);\n" for n in range(300)),
)
COMMAND = ("--header", "lib.h", "-o", "out")
# Kills the process at the Nth change that it makes to the file system.
KILLED = """
import os, sys
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.link", "os.mkdir") or (event == "open" and "w" in str(arguments[1])):
        if "out" in str(arguments[0]) and (left := left - 1) < 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
from bindgen.__main__ import main
main()
"""


@pytest.fixture
def out(tmp_path):
    out = bind(write(tmp_path, {"part.h": "int part(void);"}), OLD)
    write(tmp_path, {"lib.h": NEW, "out/ada/thin/mine.ads": "package Mine is end;"})
    return out


def test_stale_files_go_and_others_stay(out):
    bindgen(*COMMAND, cwd=out.parent)
    assert sorted(os.listdir(out / "ada/thin")) == ["lib_h.ads", "mine.ads"]


def test_a_file_of_the_user_is_never_overwritten(tmp_path):
    write(tmp_path, {"lib.h": "int f(void);", "out/ada/thin/lib_h.ads": "mine", "other/manifest.json": "{}"})
    assert "bindgen did not write it" in refusal(*COMMAND, cwd=tmp_path)
    assert contents(tmp_path / "out") == {"ada/thin/lib_h.ads": b"mine"}
    assert "not written by bindgen" in refusal(*COMMAND[:3], "other", cwd=tmp_path)


def test_a_folder_that_cannot_be_written(out):
    assert "Choose a writable folder" in refusal(*COMMAND[:3], "lib.h/out", cwd=out.parent)


def test_a_kill_at_any_step_leaves_one_whole_snapshot(out):
    before, step = contents(out), 0
    while (
        done := subprocess.run([sys.executable, "-c", KILLED, str(step), *COMMAND], cwd=out.parent)
    ).returncode:
        assert done.returncode == -signal.SIGKILL
        if contents(out) != before:
            break
        step += 5
    assert step > 10
    bindgen("check", out)


def test_a_full_disk_keeps_the_old_snapshot(out):
    before = contents(out)

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    assert "Free some space" in refusal(*COMMAND, cwd=out.parent, preexec_fn=limit, status=1)
    assert contents(out) == before and sorted(os.listdir(out.parent)) == ["lib.h", "out", "part.h"]


def test_runs_at_once_leave_one_whole_snapshot(out):
    runs = [subprocess.Popen([*BINDGEN, *COMMAND, f"-DRUN={n}"], cwd=out.parent) for n in range(4)]
    assert [each.wait() for each in runs] == [0] * 4
    bindgen("check", out)


def test_a_repeated_run_notices_every_change(out):
    def again():
        done = run(sys.executable, "-X", "importtime", "-m", "bindgen", *COMMAND, cwd=out.parent)
        return "Wrote" in done.stdout, "click" in done.stderr

    assert [again(), again()] == [(True, True), (False, False)]
    for change in (
        {"lib.h": NEW.replace("new", "now")},
        {"out/ada/thin/lib_h.ads": ""},
        {"bindgen.toml": 'headers = ["lib.h"]\nonly = ["f1"]'},
    ):
        write(out.parent, change)
        assert [again(), again()] == [(True, True), (False, False)]
