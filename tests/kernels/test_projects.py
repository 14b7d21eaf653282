"""`bindgen build` of a project: gprbuild decides what it means, on the host and on the device."""

import os
import re

import pytest
from helpers import BINDGEN_BY_GNAT, ROOT, ROOT_BY_GNAT, bindgen, gnats_in_turn, refusal, run, write
from one_kernel import program
from projects import PROGRAMS, copy_of, edit_keeping_time


@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_a_tree_of_projects_through_its_changes(tmp_path, gnat):
    tree = copy_of(PROGRAMS / "project_tree", tmp_path / "a földer")
    root = ROOT_BY_GNAT[gnat]
    single, double = tree / "numbers/single/precision.ads", tree / "numbers/double/precision.ads"
    os.utime(double, ns=(single.stat().st_atime_ns, single.stat().st_mtime_ns))

    def shown(*switches):
        command = [*BINDGEN_BY_GNAT[gnat], "run", tree / "app", "--simulate", "--main", "show.2.ada"]
        return run(*command, *switches).stdout.split()

    built = run(*BINDGEN_BY_GNAT[gnat], "build", "app/app.gpr", "--simulate", cwd=tree).stdout
    assert built == "Built app/bin/show-simulated\nBuilt app/bin/status-simulated\n"
    run(*root, tree / "app/bin/status-simulated", status=8)
    printed = run(*root, tree / "app/bin/show-simulated").stdout.split()
    assert printed == ["3.33333E-01", "8", "2", "2147483647", "42"]

    edit_keeping_time(tree / "patched/src/factors.adb", "(2)", "(3)")
    edit_keeping_time(tree / "app/c/answer.h", "42", "43")
    edit_keeping_time(tree / "app/app.gpr", "OWN=7", "OWN=8")
    assert shown("-XPRECISION=double") == ["3.33333333333333E-01", "9", "3", "2147483647", "43"]


def test_what_has_not_changed_is_not_compiled(tmp_path):
    tree = copy_of(PROGRAMS / "project_tree", tmp_path)
    build = ["build", tree / "app", "--main", "show.2.ada", "--verbose"]
    assert "ptxas" in bindgen(*build).stderr
    compiled = {path: path.stat().st_mtime_ns for path in tree.glob("*/obj/.bindgen/units/*/*.o")}
    assert {"answer.o", "kernels.2.o", "factors.o", "show.2.o"} <= {path.name for path in compiled}
    assert not re.search("ptxas|side=device", bindgen(*build).stderr)
    assert compiled == {path: path.stat().st_mtime_ns for path in compiled}


DEVICE_PROJECTS = {
    "host.gpr": """with "cuda_host.gpr";
        project Host is
           for Source_Dirs use ("src", external ("HOST_TYPES", "one"));
           for Main use ("main.adb");
        end Host;""",
    "device.gpr": """with "cuda_device.gpr";
        project Device is
           for Source_Dirs use ("src", external ("DEVICE_TYPES", "one"));
           for Target use "cuda";
           package Compiler is
              for Switches ("Ada") use ("-gnateDSIDE=2", "-mcpu=sm_75");
           end Compiler;
        end Device;""",
}
# The kernel that takes each, its two declarations, and what the build says of them.
DIFFERING_TYPES = {
    "Real": ("is new Float", "is new Long_Float", "x.all'Size is 32 on the host and 64 on the device"),
    "Word": ("is new Float", "is new Integer", "x.all is a floating-point number on the host and a signed"),
    "Color": ("is (Red, Green)", "is (Green, Red)", "x.all's code for green is 1 on the host and 0"),
    "Volt": ("is delta 0.5 range 0.0 .. 9.0", "is delta 0.25 range 0.0 .. 9.0", "x.all'Small is 1/2 on the host"),
    "Pair": ("is record A, B : Float; end record", "is record B, A : Float; end record", "on the host and"),
    "Row": ("is array (0 .. 3) of Float", "is array (1 .. 4) of Float", "x.all'First(1) is 0 on the host and 1"),
    "Choice": (
        "(D : Boolean := True) is record case D is when True => A : Float; when False => null; end case; end record",
        "(D : Boolean := True) is record case D is when False => A : Float; when True => null; end case; end record",
        "x.all.a's variant is when 1 on the host and when 0",
    ),
    "Link": ("is access Short_Integer", "is access Integer", "x.all.all'Size is 16 on the host and 32"),
}  # fmt: skip


def test_host_and_device_projects_must_agree_on_each_argument(tmp_path):
    files = dict(DEVICE_PROJECTS)
    for side, folder in enumerate(("one", "other")):
        declarations = "\n".join(f"type {name} {forms[side]};" for name, forms in DIFFERING_TYPES.items())
        files[f"{folder}/types.ads"] = f"package Types is\n{declarations}\nend Types;\n"
    profiles = [f"procedure Take_{name} (X : access {name})" for name in DIFFERING_TYPES]
    kernels = "\n".join(f"{profile} with CUDA_Global;" for profile in profiles)
    bodies = "\n".join(f"{profile} is begin X.all := X.all; end;" for profile in profiles)
    program(
        tmp_path / "src",
        'Put_Line ("side ", Integer\'($SIDE));',
        spec=f"use Types;\n{kernels}",
        declarations=f"package Both is new CUDA.Constant_Memory (Pair); {bodies}",
        withs="with CUDA.Constant_Memory;",
    )
    spec = tmp_path / "src/k.ads"
    spec.write_text(f"with Types; {spec.read_text()}")
    files["host.gpr"] = files["host.gpr"].replace(
        "end Host;", 'package Compiler is for Switches ("Ada") use ("-gnateDSIDE=1"); end Compiler; end Host;'
    )
    write(tmp_path, files)

    both = ["-XHOST_TYPES=other", "-XDEVICE_TYPES=other"]
    assert bindgen("run", "--simulate", *both, cwd=tmp_path).stdout == "side 2\n"
    lines = refusal("build", "--simulate", "-XDEVICE_TYPES=other", cwd=tmp_path, status=1).splitlines()
    for number, (name, (_, _, text)) in enumerate(DIFFERING_TYPES.items(), 2):
        (line,) = (each for each in lines if f"src/k.ads:{number}: kernel K.Take_{name}: " in each)
        assert text in line
    assert any(
        "constant memory K.Both.Data: data's list of components is (a, b) on the host" in each
        for each in lines
    )


SMALL_PROJECT = (
    'with "cuda_host.gpr"; project App is for Main use ("main.adb"); for Object_Dir use "obj"; end App;'
)


def test_checks_are_the_projects_unless_an_option_says(tmp_path):
    write(program(tmp_path, 'pragma Assert (Global_Index > 0, "asserted");'), {"app.gpr": SMALL_PROJECT})
    elsewhere = ["--simulate", "--build-dir", tmp_path / "elsewhere"]
    bindgen("run", tmp_path, *elsewhere)
    assert "asserted" in bindgen("run", tmp_path, *elsewhere, "--checks", status=1).stderr
    assert os.listdir(tmp_path / "obj") == ["main-simulated"]


def test_a_project_with_only_kernels_gives_a_module_for_python(tmp_path):
    folder = copy_of(ROOT / "examples/from_python", tmp_path)
    write(
        folder,
        {"ranges.gpr": 'with "cuda_host.gpr"; project Ranges is for Object_Dir use "obj"; end Ranges;'},
    )
    assert bindgen("build", cwd=folder).stdout == "Built ranges.py\nBuilt ranges.fatbin\n"
    assert "def clamp(" in (folder / "ranges.py").read_text()


def test_bad_projects(tmp_path):
    write(program(tmp_path, "null;"), {"app.gpr": SMALL_PROJECT, "other.gpr": "project Other is nonsense"})
    assert "several projects: app.gpr, other.gpr. Name" in refusal("build", tmp_path)
    assert "other.gpr:1:" in refusal("build", tmp_path / "other.gpr")
    assert "Write it like -XMODE=release" in refusal("build", tmp_path / "app.gpr", "-XMODE")
    assert "are for a project" in refusal("build", tmp_path / "main.adb", "-XMODE=release")
    assert "Give one of: yes, no" in refusal("build", tmp_path / "app.gpr", "-XCUDA_KERNELS_SIMULATE=true")
    write(tmp_path, {"app.gpr": SMALL_PROJECT.removeprefix('with "cuda_host.gpr";')})
    assert 'Add: with "cuda_kernels.gpr";' in refusal("build", tmp_path / "app.gpr", status=1)


def test_gnat_says_which_unit_of_a_folder_is_the_main(tmp_path):
    files = {
        "helper.adb": "function Helper return Integer is begin return 3; end;",
        "takes.adb": "procedure Takes (X : Integer) is begin null; end;",
        "start.adb": 'pragma Annotate (A, B, "--;"); with Helper;\nprocedure Start is procedure Part is separate; begin Part; end;',
        "start-part.adb": "with Ada.Text_IO; separate (Start) procedure Part is begin Ada.Text_IO.Put (Helper'Image); end;",
    }
    write(tmp_path, files)
    assert bindgen("run", "--simulate", tmp_path).stdout == " 3\n"
    bindgen("run", "--simulate", tmp_path / "helper.adb", status=3)
    write(tmp_path, {"second.adb": "procedure Second is begin null; end;"})
    assert "several main units: second.adb, start.adb" in refusal("build", tmp_path)
