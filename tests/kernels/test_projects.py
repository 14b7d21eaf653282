"""`bindgen build` of a project: gprbuild decides what it means, on the host and on the device."""

import os
from dataclasses import dataclass

import pytest
from build_messages import fits, last_line, place_of, unhandled_failure
from helpers import (
    BINDGEN_BY_GNAT,
    ROOT,
    ROOT_BY_GNAT,
    bindgen,
    error_of,
    gnats_in_turn,
    left_out_of_ci,
    run,
    write,
)
from one_kernel import program
from project_tree import Shown, shown_by
from projects import PROGRAMS, copy_of, edit_keeping_time
from source_edits import add_clauses, replace_in


@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_a_tree_of_projects_through_its_changes(tmp_path, gnat):
    tree = copy_of(PROGRAMS / "project_tree", tmp_path / "a földer")
    root = ROOT_BY_GNAT[gnat]
    command = BINDGEN_BY_GNAT[gnat]

    # Only their contents tell the sources of the two scenarios apart.
    single = (tree / "numbers/single/precision.ads").stat()
    os.utime(tree / "numbers/double/precision.ads", ns=(single.st_atime_ns, single.st_mtime_ns))

    built = run(*command, "build", "app/app.gpr", "--simulate", cwd=tree).stdout
    assert built == "Built app/bin/show-simulated\nBuilt app/bin/status-simulated\n"
    run(*root, tree / "app/bin/status-simulated", status=int(Shown().own))
    assert shown_by(*root, tree / "app/bin/show-simulated") == Shown()

    edit_keeping_time(tree / "patched/src/factors.adb", "(2)", "(3)")
    edit_keeping_time(tree / "app/c/answer.h", "42", "43")
    edit_keeping_time(tree / "app/app.gpr", "OWN=7", "OWN=8")
    shown = shown_by(
        *command, "run", tree / "app", "--simulate", "--main", "show.2.ada", "-XPRECISION=double"
    )
    assert shown == Shown(third="3.33333333333333E-01", own="9", factor="3", answer="43")


@left_out_of_ci
def test_what_has_not_changed_is_not_compiled(tmp_path):
    tree = copy_of(PROGRAMS / "project_tree", tmp_path)
    build = ["build", tree / "app", "--main", "show.2.ada", "--verbose"]

    def times_of_objects():
        return {path: path.stat().st_mtime_ns for path in tree.glob("*/obj/.bindgen/units/*/*.o")}

    assert "ptxas" in bindgen(*build).stderr
    first_times = times_of_objects()
    assert {"answer.o", "kernels.2.o", "factors.o", "show.2.o"} <= {path.name for path in first_times}

    second_log = bindgen(*build).stderr
    assert "ptxas" not in second_log
    assert "side=device" not in second_log
    assert times_of_objects() == first_times


HOST_AND_DEVICE_PROJECTS = {
    "host.gpr": """
        with "cuda_host.gpr";
        project Host is
           for Source_Dirs use ("src", external ("HOST_TYPES", "one"));
           for Main use ("main.adb");
           package Compiler is
              for Switches ("Ada") use ("-gnateDSIDE=1");
           end Compiler;
        end Host;""",
    "device.gpr": """
        with "cuda_device.gpr";
        project Device is
           for Source_Dirs use ("src", external ("DEVICE_TYPES", "one"));
           for Target use "cuda";
           package Compiler is
              for Switches ("Ada") use ("-gnateDSIDE=2", "-mcpu=sm_75");
           end Compiler;
        end Device;""",
}


@dataclass
class DifferingType:
    """A type's declarations in the folders `one` and `other`, and what the build says of them."""

    one: str
    other: str
    difference: str


DIFFERING_TYPES = {
    "Real": DifferingType(
        one="type Real is new Float;",
        other="type Real is new Long_Float;",
        difference="x.all'Size is 32 on the host and 64 on the device",
    ),
    "Word": DifferingType(
        one="type Word is new Float;",
        other="type Word is new Integer;",
        difference="x.all is a floating-point number on the host and a signed integer on the device",
    ),
    "Color": DifferingType(
        one="type Color is (Red, Green);",
        other="type Color is (Green, Red);",
        difference="x.all's code for green is 1 on the host and 0 on the device",
    ),
    "Volt": DifferingType(
        one="type Volt is delta 0.5 range 0.0 .. 9.0;",
        other="type Volt is delta 0.25 range 0.0 .. 9.0;",
        difference="x.all'Small is 1/2 on the host and 1/4 on the device",
    ),
    "Pair": DifferingType(
        one="type Pair is record A, B : Float; end record;",
        other="type Pair is record B, A : Float; end record;",
        difference="x.all's list of components is (a, b) on the host and (b, a) on the device",
    ),
    "Row": DifferingType(
        one="type Row is array (0 .. 3) of Float;",
        other="type Row is array (1 .. 4) of Float;",
        difference="x.all'First(1) is 0 on the host and 1 on the device",
    ),
    "Choice": DifferingType(
        one="""
            type Choice (D : Boolean := True) is record
               case D is
                  when True  => A : Float;
                  when False => null;
               end case;
            end record;""",
        other="""
            type Choice (D : Boolean := True) is record
               case D is
                  when False => A : Float;
                  when True  => null;
               end case;
            end record;""",
        difference="x.all.a's variant is when 1 on the host and when 0 on the device",
    ),
    "Level": DifferingType(
        one="""
            type Level (D : Natural := 0) is record
               case D is
                  when Natural range 1 .. 2 => A : Float;
                  when others               => null;
               end case;
            end record;""",
        other="""
            type Level (D : Natural := 0) is record
               case D is
                  when Natural range 3 .. 4 => A : Float;
                  when others               => null;
               end case;
            end record;""",
        difference="x.all.a's variant is when 1 .. 2 on the host and when 3 .. 4 on the device",
    ),
    "Link": DifferingType(
        one="type Link is access Short_Integer;",
        other="type Link is access Integer;",
        difference="x.all.all'Size is 16 on the host and 32 on the device",
    ),
}


def package_of_types(declarations):
    return "\n".join(["package Types is", *declarations, "end Types;"])


def write_differing_sides(folder):
    """Each type has a kernel, such as Take_Real. The kernel Run prints which project has compiled it."""
    write(folder, HOST_AND_DEVICE_PROJECTS)
    write(folder, {"one/types.ads": package_of_types(each.one for each in DIFFERING_TYPES.values())})
    write(folder, {"other/types.ads": package_of_types(each.other for each in DIFFERING_TYPES.values())})
    in_spec = ["use Types;"]
    in_body = ["package Both is new CUDA.Constant_Memory (Pair);"]
    for name in DIFFERING_TYPES:
        profile = f"procedure Take_{name} (X : access {name})"
        in_spec.append(f"{profile} with CUDA_Global;")
        in_body.append(f"{profile} is begin X.all := X.all; end;")
    program(
        folder / "src",
        """Put_Line ("side ", Integer'($SIDE));""",
        spec="\n".join(in_spec),
        declarations="\n".join(in_body),
        withs="with CUDA.Constant_Memory;",
    )
    add_clauses(folder / "src/k.ads", "with Types;")


def test_host_and_device_projects_must_agree_on_each_argument(tmp_path):
    write_differing_sides(tmp_path)
    both = ["-XHOST_TYPES=other", "-XDEVICE_TYPES=other"]
    assert bindgen("run", "--simulate", *both, cwd=tmp_path).stdout == "side 2\n"

    message = error_of("build", "--simulate", "-XDEVICE_TYPES=other", cwd=tmp_path, status=1)
    *of_kernels, of_constant_memory = message.splitlines()
    cure = "Give both sides the same sources, scenario, switches and configuration pragmas."
    expected = []
    for name, each in DIFFERING_TYPES.items():
        place = place_of(tmp_path / "src", f"Take_{name} ", files="k.ads")
        expected.append(f"src/{place}: kernel K.Take_{name}: {each.difference}. {cure}")
    assert of_kernels == expected
    assert fits(
        of_constant_memory,
        "...: constant memory K.Both.Data: data's list of components is (a, b) on the host and (b, a) on the "
        f"device. {cure}",
    )


SMALL_PROJECT = """
    with "cuda_host.gpr";
    project App is
       for Main use ("main.adb");
       for Object_Dir use "obj";
    end App;"""


def test_checks_are_the_projects_unless_an_option_says(tmp_path):
    write(program(tmp_path, 'pragma Assert (Global_Index > 0, "asserted");'), {"app.gpr": SMALL_PROJECT})
    elsewhere = ["--simulate", "--build-dir", tmp_path / "elsewhere"]
    bindgen("run", tmp_path, *elsewhere)
    errors = bindgen("run", tmp_path, *elsewhere, "--checks", status=1).stderr
    assert last_line(errors) == unhandled_failure("k.adb:4", "Ada.Assertions.Assertion_Error: asserted")
    assert os.listdir(tmp_path / "obj") == ["main-simulated"]


PROJECT_WITHOUT_MAIN = """
    with "cuda_host.gpr";
    project Ranges is
       for Object_Dir use "obj";
    end Ranges;"""


def test_a_project_with_only_kernels_gives_a_module_for_python(tmp_path):
    folder = write(copy_of(ROOT / "examples/from_python", tmp_path), {"ranges.gpr": PROJECT_WITHOUT_MAIN})
    assert bindgen("build", cwd=folder).stdout == "Built ranges.py\nBuilt ranges.fatbin\n"
    assert "def clamp(" in (folder / "ranges.py").read_text()
    assert b".entry filters__clamp(" in (folder / "ranges.fatbin").read_bytes()


@pytest.fixture
def app(tmp_path):
    return write(program(tmp_path, "null;"), {"app.gpr": SMALL_PROJECT}) / "app.gpr"


def test_a_folder_with_several_projects(tmp_path, app):
    write(tmp_path, {"other.gpr": "project Other is end Other;"})
    assert error_of("build", tmp_path) == (
        f"{tmp_path} has several projects: app.gpr, other.gpr. Name the one to build."
    )


def test_a_syntax_error_in_a_project_is_gprbuilds_to_report(app):
    app.write_text("project App is nonsense")
    assert fits(error_of("build", app), f"gprbuild cannot build {app}:\napp.gpr:1:...")


def test_wrong_scenario_variables(tmp_path, app):
    assert error_of("build", app, "-XMODE") == "-XMODE sets no variable. Write it like -XMODE=release."
    main = tmp_path / "main.adb"
    assert error_of("build", main, "-XMODE=release") == (
        f"-X and --main are for a project, and {main} is none. Name a project file."
    )
    assert error_of("build", app, "-XCUDA_KERNELS_SIMULATE=true") == (
        "the kernels' setting simulate is 'true'. Give one of: yes, no."
    )


def test_a_project_without_the_bindings(app):
    replace_in(app, 'with "cuda_host.gpr";', "")
    assert fits(
        error_of("build", app, status=1),
        'the build for the host failed:\n...file "cuda.ads" not found...\n'
        'The project does not import the bindings. Add: with "cuda_kernels.gpr";',
    )


# Only Start can be a main: Helper is withed, Takes has a parameter, and Part is a subunit.
UNITS_WITH_ONE_MAIN = {
    "helper.adb": """
        function Helper return Integer is
        begin
           return 3;
        end Helper;""",
    "takes.adb": """
        procedure Takes (X : Integer) is
        begin
           null;
        end Takes;""",
    # The string looks like a comment, which would hide the with clause on its line.
    "start.adb": """
        pragma Annotate (A, B, "--;"); with Helper;
        procedure Start is
           procedure Part is separate;
        begin
           Part;
        end Start;""",
    "start-part.adb": """
        with Ada.Text_IO;
        separate (Start)
        procedure Part is
        begin
           Ada.Text_IO.Put (Helper'Image);
        end Part;""",
}


def test_gnat_says_which_unit_of_a_folder_is_the_main(tmp_path):
    write(tmp_path, UNITS_WITH_ONE_MAIN)
    assert bindgen("run", "--simulate", tmp_path).stdout == " 3\n"
    bindgen("run", "--simulate", tmp_path / "helper.adb", status=3)
    write(tmp_path, {"second.adb": "procedure Second is begin null; end;"})
    assert error_of("build", tmp_path) == (
        f"{tmp_path} has several main units: second.adb, start.adb. Name the one to build."
    )
