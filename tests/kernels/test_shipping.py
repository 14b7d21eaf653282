"""Libraries with kernels, static and shared, in programs that know nothing of CUDA.

The GNATs take turns with the two kinds. With BINDGEN_EVERY_BUILD set, both build both.
"""

import os
import shutil

import pytest
from helpers import ROOT, bindgen, gnats_in_turn, refusal, run, write
from projects import PROGRAMS, SIMULATED, copy_of

KINDS = ("static", "relocatable")
BUILDS = [(gnat, kind) for turn, kind in enumerate(KINDS) for gnat in gnats_in_turn(turn)]


@pytest.mark.parametrize(("gnat", "kind"), BUILDS)
def test_two_libraries_in_one_program_and_shipped(tmp_path, gprbuild_of, gnat, kind):
    gprbuild = gprbuild_of(gnat)
    tree = copy_of(PROGRAMS / "libraries", tmp_path)
    scenario = [SIMULATED, f"-XLIBRARY_TYPE={kind}"]

    assert gprbuild(tree / "with_kernel.gpr", *scenario).output == ""
    assert run(*gprbuild.root, tree / f"bin/{kind}/three_modules").output == "three modules: ok\n"

    # No unit of the library with the kernel depends on this body, and its kernel does.
    body = tree / "basics/basics.adb"
    body.write_text(body.read_text().replace("a negative value", "a negative value, edited"))
    os.utime(body, (0, body.stat().st_mtime + 60))
    gprbuild(tree / "plain.gpr", *scenario)
    done = run(*gprbuild.root, tree / f"bin/{kind}/two_libraries")
    assert done.stdout == "two libraries: ok\n" and "a negative value, edited" in done.stderr

    alone = tmp_path / "without bindings"
    for library in ("basics", "tuning", "sums", "factorials"):
        gprbuild(tree / f"{library}.gpr", *scenario, f"--prefix={alone}", tool="gprinstall")
    shipped = tmp_path / "shipped"
    for library in ("sums.gpr", "factorials.gpr"):
        switches = ["-r", "-f", "-m", f"--prefix={shipped}", "-XCUDA_LINK_LIBRARIES=no"]
        gprbuild(tree / library, *scenario, *switches, tool="gprinstall")
    user = tmp_path / "user"
    for name in ("plain", "with_kernel"):
        shutil.copytree(tree / name, user / name)
    for name in ("plain.gpr", "with_kernel.gpr", "kinds.gpr"):
        shutil.copy(tree / name, user)
    shutil.rmtree(tree)
    without_bindgen = [*gprbuild.root, "env", "PATH=/usr/bin:/bin", "CUDA_ROOT=/nowhere"]
    run(
        *without_bindgen,
        "gprbuild",
        "-p",
        user / "plain.gpr",
        "-aP",
        shipped / "share/gpr",
        f"-XLIBRARY_TYPE={kind}",
    )
    assert run(*gprbuild.root, user / f"bin/{kind}/two_libraries").stdout == "two libraries: ok\n"

    gprbuild(user / "with_kernel.gpr", *scenario, "-aP", alone / "share/gpr")
    assert run(*gprbuild.root, user / f"bin/{kind}/three_modules").output == "three modules: ok\n"


def test_the_example_with_two_mains(tmp_path):
    folder = copy_of(ROOT / "examples/two_mains", tmp_path)
    assert "several mains: count_peaks-simulated, smooth_ramp-simulated" in refusal(
        "run", folder, "--simulate"
    )
    assert run(folder / "bin/count_peaks-simulated").stdout == "count peaks: ok\n"
    assert run(folder / "bin/smooth_ramp-simulated").stdout == "smooth ramp: ok\n"
    assert not list(folder.glob("signals/lib/*/*.a"))
    built = bindgen("build", "signals", cwd=folder).stdout
    assert built == "Built signals/lib/static/libsignals.a\n"


def library_with_counter(name):
    return {
        f"{name}/{name}.gpr": f"""with "cuda_host.gpr", "../counter/counter.gpr";
            library project {name} is
               for Library_Name use "{name}"; for Library_Dir use "lib"; for Object_Dir use "obj";
            end {name};""",
        f"{name}/{name}.ads": f"package {name} is procedure Count with CUDA_Global; end {name};",
        f"{name}/{name}.adb": f"""with Counter;
            package body {name} is
               procedure Count is begin Counter.Total := Counter.Total + 1; end Count;
            end {name};""",
    }


def test_two_libraries_that_change_one_variable_are_warned_of(tmp_path):
    files = {
        "counter/counter.gpr": "project Counter is end Counter;",
        "counter/counter.ads": "package Counter is Total : Integer := 0; end Counter;",
        "app.gpr": 'with "one/one.gpr", "other/other.gpr"; project App is for Main use ("main.adb"); end App;',
        "main.adb": """with One, Other;
            procedure Main is begin
               pragma CUDA_Execute (One.Count, 1, 1);
               pragma CUDA_Execute (Other.Count, 1, 1);
            end Main;""",
    }
    write(tmp_path, files | library_with_counter("one") | library_with_counter("other"))
    assert "each have their own copy of Counter.Total" in bindgen("run", "--simulate", tmp_path).stderr
