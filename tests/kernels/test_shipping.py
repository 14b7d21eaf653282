"""Libraries with kernels, static and shared, in programs that know nothing of CUDA.

Each kind needs a build of the bindings. So in CI, the example with two mains stands for them.
"""

import os
import shutil

import pytest
from build_messages import last_line
from helpers import ROOT, bindgen, error_of, left_out_of_ci, run, turns_at, write
from projects import PROGRAMS, SIMULATED, copy_of
from source_edits import replace_in

KINDS = ("static", "relocatable")


class Scenario:
    """One GNAT and one kind of library, for tests/programs/libraries."""

    def __init__(self, gprbuild, kind):
        self.gprbuild = gprbuild
        self.kind = kind
        self.switches = [SIMULATED, f"-XLIBRARY_TYPE={kind}"]

    def build(self, project, *switches):
        return self.gprbuild(project, *self.switches, *switches)

    def install(self, project, prefix, *switches):
        self.gprbuild(project, *self.switches, *switches, f"--prefix={prefix}", tool="gprinstall")

    def build_without_bindgen_or_cuda(self, project, prefix):
        bare_system = [*self.gprbuild.root, "env", "PATH=/usr/bin:/bin", "CUDA_ROOT=/nowhere"]
        run(
            *bare_system,
            "gprbuild",
            "-p",
            project,
            "-aP",
            prefix / "share/gpr",
            f"-XLIBRARY_TYPE={self.kind}",
        )

    def run(self, folder, main):
        return run(*self.gprbuild.root, folder / "bin" / self.kind / main)


def copy_programs(tree, user):
    """Without the libraries that they use."""
    for name in ("plain", "with_kernel"):
        shutil.copytree(tree / name, user / name)
    for name in ("plain.gpr", "with_kernel.gpr", "kinds.gpr"):
        shutil.copy(tree / name, user)
    return user


@left_out_of_ci
@pytest.mark.parametrize(("kind", "gnat"), turns_at(KINDS))
def test_two_libraries_in_one_program_and_shipped(tmp_path, gprbuild_of, gnat, kind):
    scenario = Scenario(gprbuild_of(gnat), kind)
    tree = copy_of(PROGRAMS / "libraries", tmp_path)

    assert scenario.build(tree / "with_kernel.gpr").output == ""
    assert scenario.run(tree, "three_modules").output == "three modules: ok\n"

    # No unit of the library with the kernel depends on this body, and its kernel does.
    body = tree / "basics/basics.adb"
    replace_in(body, "a negative value", "a negative value, edited")
    os.utime(body, (0, body.stat().st_mtime + 60))
    scenario.build(tree / "plain.gpr")
    done = scenario.run(tree, "two_libraries")
    assert done.stdout == "two libraries: ok\n"
    assert "Ada.Assertions.Assertion_Error: a negative value, edited" in done.stderr

    without_bindings = tmp_path / "without bindings"
    for library in ("basics.gpr", "tuning.gpr", "sums.gpr", "factorials.gpr"):
        scenario.install(tree / library, without_bindings)
    with_bindings = tmp_path / "shipped"
    for library in ("sums.gpr", "factorials.gpr"):
        scenario.install(tree / library, with_bindings, "-r", "-f", "-m", "-XCUDA_LINK_LIBRARIES=no")
    user = copy_programs(tree, tmp_path / "user")
    shutil.rmtree(tree)

    scenario.build_without_bindgen_or_cuda(user / "plain.gpr", with_bindings)
    assert scenario.run(user, "two_libraries").stdout == "two libraries: ok\n"

    # A user with kernels of their own has the bindings already.
    scenario.build(user / "with_kernel.gpr", "-aP", without_bindings / "share/gpr")
    assert scenario.run(user, "three_modules").output == "three modules: ok\n"


def test_the_example_with_two_mains(tmp_path):
    folder = copy_of(ROOT / "examples/two_mains", tmp_path)
    assert error_of("run", folder, "--simulate") == (
        f"{folder} has several mains: count_peaks-simulated, smooth_ramp-simulated. "
        "Name the source of one with --main."
    )
    assert run(folder / "bin/count_peaks-simulated").stdout == "count peaks: ok\n"
    assert run(folder / "bin/smooth_ramp-simulated").stdout == "smooth ramp: ok\n"
    assert list(folder.glob("signals/lib/*/*.a")) == []
    built = bindgen("build", "signals", cwd=folder).stdout
    assert built == "Built signals/lib/static/libsignals.a\n"


def library_with_counter(name):
    return {
        f"{name}/{name}.gpr": f"""
            with "cuda_host.gpr", "../counter/counter.gpr";
            library project {name} is
               for Library_Name use "{name}";
               for Library_Dir use "lib";
               for Object_Dir use "obj";
            end {name};""",
        f"{name}/{name}.ads": f"""
            package {name} is
               procedure Count with CUDA_Global;
            end {name};""",
        f"{name}/{name}.adb": f"""
            with Counter;
            package body {name} is
               procedure Count is
               begin
                  Counter.Total := Counter.Total + 1;
               end Count;
            end {name};""",
    }


COUNTER_AND_APP = {
    "counter/counter.gpr": """
        project Counter is
        end Counter;""",
    "counter/counter.ads": """
        package Counter is
           Total : Integer := 0;
        end Counter;""",
    "app.gpr": """
        with "one/one.gpr", "other/other.gpr";
        project App is
           for Main use ("main.adb");
        end App;""",
    "main.adb": """
        with One, Other;
        procedure Main is
        begin
           pragma CUDA_Execute (One.Count, 1, 1);
           pragma CUDA_Execute (Other.Count, 1, 1);
        end Main;""",
}


def test_two_libraries_that_change_one_variable_are_warned_of(tmp_path):
    write(tmp_path, COUNTER_AND_APP | library_with_counter("one") | library_with_counter("other"))

    def warning(first, second):
        return (
            f"warning: the kernels of {first} and of {second} each have their own copy of Counter.Total. "
            "Pass it as a parameter, or put the kernels into one project."
        )

    # The linker decides which of the two registers first.
    in_either_order = (warning("one", "other"), warning("other", "one"))
    assert last_line(bindgen("run", "--simulate", tmp_path).stderr) in in_either_order
