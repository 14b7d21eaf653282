"""No build is stale, what is damaged is made again, and an executable does not need the cache."""

import os
import shutil

from helpers import ROOT, bindgen, run, write
from one_kernel import program
from projects import edit_keeping_time
from source_edits import add_clauses

from bindgen.kernels.steps import make, make_in_cache, record_path
from bindgen.kernels.toolchain.cuda_tools import local_architectures
from bindgen.support.cache_root import cache_root
from bindgen.support.freshness import Record


class Copying:
    """A step of a build, which copies its source."""

    def __init__(self, folder):
        self.source = write(folder, {"source": "one"}) / "source"
        self.output = folder / "output"
        self.has_copied = False

    def copy(self):
        shutil.copyfile(self.source, self.output)
        self.has_copied = True

    def does_work(self, how=None):
        self.has_copied = False
        make(self.output, [self.source], how, self.copy)
        assert self.output.read_bytes() == self.source.read_bytes()
        return self.has_copied


def test_work_is_done_again_exactly_when_a_content_or_the_recipe_changes(tmp_path):
    step = Copying(tmp_path)
    assert step.does_work()
    assert not step.does_work()

    step.source.touch()
    assert not step.does_work()

    edit_keeping_time(step.source, "one", "two")
    assert step.does_work()

    edit_keeping_time(step.output, "two", "odd")
    assert step.does_work()

    os.truncate(record_path(step.output), 20)
    assert step.does_work()

    assert step.does_work(how="another way")


def test_a_file_that_changes_during_the_work_leaves_no_record(tmp_path):
    long_ago = 1
    record = Record(tmp_path / "record", "recipe", started=long_ago)
    header = write(tmp_path, {"header": "new"}) / "header"
    record.finish([], also_read=[header])
    assert not Record(tmp_path / "record", "recipe").holds()


def test_a_copy_of_a_cache_does_not_vouch_for_its_own_files(tmp_path):
    def made(folder):
        output = folder / "file"
        return make_in_cache(output, lambda: output.write_text("whole")).read_text()

    (tmp_path / "first").mkdir()
    made(tmp_path / "first")
    copy = shutil.copytree(tmp_path / "first", tmp_path / "copy")
    write(copy, {"file": "damaged"})
    assert made(copy) == "whole"


def test_a_damaged_build_folder_and_a_kept_time_stamp(tmp_path):
    program(
        tmp_path,
        'Put_Line ("device one");',
        after='Put_Line ("host one");',
        before="procedure Put_Line (T : String) renames CUDA.Device.Put_Line;",
    )
    main = tmp_path / "main.adb"
    add_clauses(main, "with CUDA.Device;")
    assert bindgen("run", "--simulate", tmp_path).stdout == "device one\nhost one\n"

    for path in (tmp_path / ".bindgen").rglob("*"):
        if path.is_file() and path.suffix != ".record":
            os.truncate(path, path.stat().st_size // 2)
    assert bindgen("run", "--simulate", tmp_path).stdout == "device one\nhost one\n"

    edit_keeping_time(tmp_path / "k.adb", "one", "two")
    edit_keeping_time(main, "one", "two")
    assert bindgen("run", "--simulate", tmp_path).stdout == "device two\nhost two\n"


def test_a_new_header_that_hides_another(tmp_path):
    source = """
        #include "gain.h"
        extern "C" __global__ void put(int *target) { *target = GAIN; }
        """
    write(tmp_path, {"app/put.cu": source, "include/gain.h": "#define GAIN 1111\n"})
    environment = {"CPATH": tmp_path / "include"}
    bindgen("build", tmp_path / "app", env=environment)
    write(tmp_path, {"app/gain.h": "#define GAIN 2222\n"})
    bindgen("build", tmp_path / "app", env=environment)
    assert b"2222;" in (tmp_path / "app/app.put.fatbin").read_bytes()


def test_an_executable_takes_its_libraries_from_the_cache_along(tmp_path):
    """The wheels of CUDA 11.8 have no static runtime."""
    program(tmp_path / "sources", "null;")
    snapshot = ROOT / "generated/cuda-11.8"
    bindgen("build", tmp_path / "sources", "--snapshot", snapshot, "-o", tmp_path / "built/main")
    moved = shutil.move(tmp_path / "built", tmp_path / "moved")
    exit_status = 0 if local_architectures() else 1
    loaded = run(moved / "main", env={"LD_DEBUG": "libs"}, status=exit_status).stderr
    assert f"calling init: {moved}/cuda-11.8-libraries/libcudart.so.11.0" in loaded
    assert cache_root() not in loaded
