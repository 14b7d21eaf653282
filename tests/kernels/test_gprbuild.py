"""Plain gprbuild and Alire, with the lines of cuda_kernels.gpr."""

import os
import shutil
import time

import pytest
from helpers import CUDA_13, ROOT, bindgen, gnats_in_turn, run, write
from one_kernel import program
from projects import PROGRAMS, SIMULATED, copy_of, edit_keeping_time, path_with_bindgen

COMPILER = "package Compiler extends CUDA_Kernels.Compiler is {switches} end Compiler;"
LINKER = "package Linker renames CUDA_Kernels.Linker;"
LINKER_WITH_RESPONSE_FILE = (
    'package Linker extends CUDA_Kernels.Linker is for Max_Command_Line_Length use "100"; end Linker;'
)


def project(folder, *packages, switches=""):
    text = f"""with "cuda_kernels.gpr";
        project App is
           for Object_Dir use "obj";
           for Exec_Dir use ".";
           for Main use ("main.adb");
           {" ".join(packages).format(switches=switches)}
        end App;"""
    return write(folder, {"app.gpr": text}) / "app.gpr"


@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_each_scenario_variable_counts_at_once(tmp_path, gprbuild_of, gnat):
    gprbuild = gprbuild_of(gnat)
    program(
        tmp_path,
        'pragma Assert (X = 0, "asserted"); Put_Line ("got ", X);',
        params="X : Integer",
        arguments="5",
        withs="with CUDA.Storage_Models;",
    )
    switches = 'for Switches ("Ada") use CUDA_Kernels.Extensions;'
    app = project(tmp_path, COMPILER, LINKER, switches=switches)
    main = [*gprbuild.root, tmp_path / "main"]

    gprbuild(app, SIMULATED)
    assert run(*main).stdout == "got 5\n"
    gprbuild(app, SIMULATED, "-XCUDA_KERNELS_CHECKS=on")
    assert "asserted" in run(*main, status=1).stderr
    gprbuild(app, "-XCUDA_KERNELS_ARCH=sm_80,sm_90")
    executable = (tmp_path / "main").read_bytes()
    assert b".target sm_80" in executable and b".target sm_90" in executable


def test_a_tree_with_two_lines_added(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    tree = copy_of(PROGRAMS / "project_tree", tmp_path)
    app = tree / "app/app.gpr"
    text = (
        app.read_text()
        .replace("cuda_host", "cuda_kernels")
        .replace("end App;", f"{LINKER_WITH_RESPONSE_FILE} end App;")
    )
    app.write_text(text.replace("Compiler is", "Compiler extends CUDA_Kernels.Compiler is"))

    gprbuild(app, SIMULATED, "show.2.ada")
    assert run(tree / "app/bin/show").stdout.split() == ["3.33333E-01", "8", "2", "2147483647", "42"]

    for damaged in tree.glob("app/obj/.bindgen/**/*.json"):
        damaged.write_text("junk")
    pragmas = tree / "app/global.adc"
    edit_keeping_time(pragmas, "Minimized", "Eliminated")
    assert (
        "global.adc is not the file that the host" in gprbuild(app, SIMULATED, "show.2.ada", status=4).stderr
    )
    edit_keeping_time(pragmas, "Eliminated", "Minimized")

    # gprbuild misses this edit, so the host would have another body than the device.
    edit_keeping_time(tree / "patched/src/factors.adb", "(2)", "(3)")
    message = gprbuild(app, SIMULATED, "show.2.ada", status=4).stderr
    assert "factors.adb is not the file that the host's code was compiled from" in message

    (tree / "patched/src/factors.adb").unlink()
    os.utime(tree / "base/src/factors.adb", (0, time.time() - 60))
    gprbuild(app, SIMULATED, "show.2.ada")
    assert run(tree / "app/bin/show").stdout.split()[2] == "1"


def test_a_program_without_its_kernels_says_so(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    program(tmp_path, "null;")

    warning = gprbuild(project(tmp_path, LINKER), SIMULATED).stderr
    assert "warning: this launch was compiled without bindgen" in warning and "cuda_kernels.gpr" in warning
    raised = run(tmp_path / "main", status=1).stderr
    assert "built without this kernel" in raised and "Build with `bindgen build`" in raised

    shutil.rmtree(tmp_path / "obj")
    message = gprbuild(project(tmp_path, COMPILER), status=4).stderr
    assert "k__run__needs_the_Linker_or_Library_Builder_of_cuda_kernels_gpr" in message

    only_driver = 'package Compiler is for Driver ("Ada") use CUDA_Kernels.Driver; end Compiler;'
    assert "Trailing_Required_Switches" in gprbuild(project(tmp_path, only_driver, LINKER), status=4).stderr


def test_a_kernel_in_cuda_c_follows_its_headers(tmp_path, gprbuild_of):
    gprbuild = gprbuild_of("native")
    folder = copy_of(ROOT / "examples/cuda_c_kernel", tmp_path)
    source = folder / "saxpy.cu"
    source.write_text('#include "../include/a name.h"\n' + source.read_text() + "const char *name = NAME;\n")
    header = write(tmp_path, {"include/a name.h": '#define NAME "the first name"\n'}) / "include/a name.h"
    app = project(folder, 'for Source_Dirs use ("**");', COMPILER, LINKER)

    # What this leaves in the folder must not count among the sources.
    bindgen("build", app, "--build-dir", folder / "built")
    gprbuild(app)
    assert b"_Z5applyi4LinePKfPf" in (folder / "main").read_bytes()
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


def test_the_starter_with_alire(tmp_path, alire):
    folder = tmp_path / "My starter"
    bindgen("new", folder)
    run(*alire, "alr", "-n", "build", "--", SIMULATED, cwd=folder)
    assert "doubled" in run(*alire, "alr", "-n", "run", "--skip-build", cwd=folder).stdout


def test_a_crate_on_a_vendored_snapshot(tmp_path, alire, toolkit):
    run(*alire, "alr", "-n", "init", "--bin", "crate", cwd=tmp_path)
    crate = tmp_path / "crate"
    bindgen("vendor", crate / "cuda", "--from", CUDA_13, "--language", "ada", env={"CUDA_ROOT": toolkit})
    run(*alire, "alr", "-n", "with", "cuda_bindings", "--use", "cuda/ada", cwd=crate)
    (crate / "src/crate.adb").unlink()
    program(crate / "src", 'Put_Line ("in a crate");')
    text = (crate / "crate.gpr").read_text().replace("crate.adb", "main.adb")
    text = text.replace("Compiler is", "Compiler extends CUDA_Kernels.Compiler is")
    write(
        crate,
        {"crate.gpr": 'with "cuda_kernels.gpr";\n' + text.replace("end Crate;", f"{LINKER} end Crate;")},
    )

    with (crate / "alire.toml").open("a") as manifest:
        manifest.write('\n[gpr-set-externals]\nCUDA_KERNELS_SIMULATE = "yes"\n')
    assert run(*alire, "bindgen", "run", cwd=crate).stdout == "in a crate\n"
    run(*alire, "alr", "-n", "build", cwd=crate)
    assert run(crate / "bin/main").stdout == "in a crate\n"
