"""Plain gprbuild and Alire, with the lines of cuda_kernels.gpr."""

import os
import shutil
import time

import pytest
from build_messages import STARTER_OUTPUT, fits, last_line, place_of, unhandled, unhandled_failure
from helpers import CUDA_13, ROOT, bindgen, error_in, gnats_in_turn, left_out_of_ci, run, write
from one_kernel import program
from project_tree import Shown, shown_by
from projects import PROGRAMS, SIMULATED, copy_of, edit_keeping_time, path_with_bindgen
from source_edits import add_clauses, replace_in

GPRBUILD_FAILED = 4  # Its exit status.

COMPILER = """
    package Compiler extends CUDA_Kernels.Compiler is
    end Compiler;"""
COMPILER_WITH_EXTENSIONS = """
    package Compiler extends CUDA_Kernels.Compiler is
       for Switches ("Ada") use CUDA_Kernels.Extensions;
    end Compiler;"""
COMPILER_WITHOUT_SETTINGS = """
    package Compiler is
       for Driver ("Ada") use CUDA_Kernels.Driver;
    end Compiler;"""
LINKER = """
    package Linker renames CUDA_Kernels.Linker;"""
LINKER_WITH_RESPONSE_FILE = """
    package Linker extends CUDA_Kernels.Linker is
       for Max_Command_Line_Length use "100";
    end Linker;"""


def project(folder, *declarations):
    more = "\n".join(declarations)
    text = f"""
        with "cuda_kernels.gpr";
        project App is
           for Object_Dir use "obj";
           for Exec_Dir use ".";
           for Main use ("main.adb");
           {more}
        end App;"""
    return write(folder, {"app.gpr": text}) / "app.gpr"


def add_the_two_lines(project_file, name, linker=LINKER):
    """To a project that has a Compiler of its own, and no Linker."""
    replace_in(project_file, "Compiler is", "Compiler extends CUDA_Kernels.Compiler is")
    replace_in(project_file, f"end {name};", f"{linker}\nend {name};")


@left_out_of_ci
@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_each_scenario_variable_counts_at_once(tmp_path, gprbuild_of, gnat):
    gprbuild = gprbuild_of(gnat)
    body = """
        pragma Assert (X = 0, "asserted");
        Put_Line ("got ", X);"""
    program(tmp_path, body, params="X : Integer", arguments="5", withs="with CUDA.Storage_Models;")
    app = project(tmp_path, COMPILER_WITH_EXTENSIONS, LINKER)
    main = [*gprbuild.root, tmp_path / "main"]

    gprbuild(app, SIMULATED)
    assert run(*main).stdout == "got 5\n"

    gprbuild(app, SIMULATED, "-XCUDA_KERNELS_CHECKS=on")
    assert last_line(run(*main, status=1).stderr) == unhandled_failure(
        place_of(tmp_path, "pragma Assert"), "Ada.Assertions.Assertion_Error: asserted"
    )

    gprbuild(app, "-XCUDA_KERNELS_ARCH=sm_80,sm_90")
    executable = (tmp_path / "main").read_bytes()
    assert b".target sm_80" in executable
    assert b".target sm_90" in executable


def test_a_tree_with_two_lines_added(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    tree = copy_of(PROGRAMS / "project_tree", tmp_path)
    app = tree / "app/app.gpr"
    replace_in(app, "cuda_host", "cuda_kernels")
    add_the_two_lines(app, "App", LINKER_WITH_RESPONSE_FILE)

    def build_and_show():
        gprbuild(app, SIMULATED, "show.2.ada")
        return shown_by(tree / "app/bin/show")

    def expect_missed_edit(name):
        errors = gprbuild(app, SIMULATED, "show.2.ada", status=GPRBUILD_FAILED).stderr
        assert fits(
            error_in(errors),
            f".../{name} is not the file that the host's code was compiled from, though its time stamp is the "
            "same. Build again with gprbuild -f, or with bindgen build.",
        )

    assert build_and_show() == Shown()

    for damaged in tree.glob("app/obj/.bindgen/**/*.json"):
        damaged.write_text("junk")
    pragmas = tree / "app/global.adc"
    edit_keeping_time(pragmas, "Minimized", "Eliminated")
    expect_missed_edit("global.adc")
    edit_keeping_time(pragmas, "Eliminated", "Minimized")

    # gprbuild misses this edit, so the host would have another body than the device.
    edit_keeping_time(tree / "patched/src/factors.adb", "(2)", "(3)")
    expect_missed_edit("patched/src/factors.adb")

    # The body of the extended project takes its place, with a time stamp of its own.
    (tree / "patched/src/factors.adb").unlink()
    os.utime(tree / "base/src/factors.adb", (0, time.time() - 60))
    assert build_and_show() == Shown(factor="1")


def test_a_program_without_its_kernels_says_so(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    program(tmp_path, "null;")
    cure = "Build with `bindgen build`, or add the Compiler and the Linker of cuda_kernels.gpr and run gprbuild -f."

    without_compiler = gprbuild(project(tmp_path, LINKER), SIMULATED).stderr
    warning = "warning: this launch was compiled without bindgen, and fails unless its kernel is CUDA C."
    assert f"{warning} {cure}\n" in without_compiler
    assert last_line(run(tmp_path / "main", status=1).stderr) == unhandled(
        "cudaErrorInvalidDeviceFunction",
        f"the program was built without this kernel, or the stream is not valid. {cure}",
    )

    shutil.rmtree(tmp_path / "obj")
    without_linker = gprbuild(project(tmp_path, COMPILER), status=GPRBUILD_FAILED).stderr
    assert "k__run__needs_the_Linker_or_Library_Builder_of_cuda_kernels_gpr" in without_linker

    app = project(tmp_path, COMPILER_WITHOUT_SETTINGS, LINKER)
    assert error_in(gprbuild(app, status=GPRBUILD_FAILED).stderr) == (
        "the project's Compiler has bindgen's driver without its settings. "
        'Add: for Trailing_Required_Switches ("Ada") use CUDA_Kernels.Settings;'
    )


@left_out_of_ci
def test_a_kernel_in_cuda_c_follows_its_headers(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    folder = copy_of(ROOT / "examples/cuda_c_kernel", tmp_path)
    source = folder / "saxpy.cu"
    lines = ['#include "../include/a name.h"', source.read_text(), "const char *name = NAME;"]
    source.write_text("\n".join(lines))
    header = write(tmp_path, {"include/a name.h": '#define NAME "the first name"\n'}) / "include/a name.h"
    app = project(folder, 'for Source_Dirs use ("**");', COMPILER, LINKER)

    # What this leaves in the folder must not count among the sources.
    bindgen("build", app, "--build-dir", folder / "built")
    gprbuild(app)
    symbol_of_apply = b"_Z5applyi4LinePKfPf"
    assert symbol_of_apply in (folder / "main").read_bytes()

    edit_keeping_time(header, "first", "other")
    gprbuild(app)
    (compiled,) = folder.glob("obj/.bindgen/*/cuda_c/saxpy.o")
    assert b"the other name" in compiled.read_bytes()


@pytest.fixture
def alire(tmp_path):
    """The command that puts what follows into an environment for alr. Its index is empty, so it needs no network."""
    write(tmp_path, {"index/index.toml": 'version = "1.2.1"\n'})
    environment = ["env", path_with_bindgen(tmp_path / "commands"), f"ALR_CONFIG={tmp_path / 'settings'}"]
    run(*environment, "alr", "-n", "index", "--add", tmp_path / "index", "--name", "empty")
    run(*environment, "alr", "-n", "toolchain", "--disable-assistant")
    return environment


@left_out_of_ci
def test_the_starter_with_alire(tmp_path, alire):
    folder = tmp_path / "My starter"
    bindgen("new", folder)
    run(*alire, "alr", "-n", "build", "--", SIMULATED, cwd=folder)
    assert STARTER_OUTPUT in run(*alire, "alr", "-n", "run", "--skip-build", cwd=folder).stdout


@left_out_of_ci
def test_a_crate_on_a_vendored_snapshot(tmp_path, alire, toolkit):
    run(*alire, "alr", "-n", "init", "--bin", "crate", cwd=tmp_path)
    crate = tmp_path / "crate"
    bindgen("vendor", crate / "cuda", "--from", CUDA_13, "--language", "ada", env={"CUDA_ROOT": toolkit})
    run(*alire, "alr", "-n", "with", "cuda_bindings", "--use", "cuda/ada", cwd=crate)
    (crate / "src/crate.adb").unlink()
    program(crate / "src", 'Put_Line ("in a crate");')
    project_file = crate / "crate.gpr"
    replace_in(project_file, "crate.adb", "main.adb")
    add_clauses(project_file, 'with "cuda_kernels.gpr";')
    add_the_two_lines(project_file, "Crate")

    with (crate / "alire.toml").open("a") as manifest:
        manifest.write('\n[gpr-set-externals]\nCUDA_KERNELS_SIMULATE = "yes"\n')
    assert run(*alire, "bindgen", "run", cwd=crate).stdout == "in a crate\n"
    run(*alire, "alr", "-n", "build", cwd=crate)
    assert run(crate / "bin/main").stdout == "in a crate\n"
