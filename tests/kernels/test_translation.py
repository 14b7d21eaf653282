"""The CUDA C: that one file serves the GPU and the simulator, and which of NVIDIA's releases compile it."""

import re
from pathlib import Path

import pytest
from build_messages import STARTER_OUTPUT, fits, last_line, place_of, unhandled_failure
from helpers import (
    IS_EVERY_BUILD,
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
from sampling import commands_in_turn, sampled

from bindgen.kernels.device.intrinsics import prelude
from bindgen.kernels.toolchain import cuda_tools
from bindgen.kernels.toolchain.nvidia_faults import OPTIMIZER_OPTIONS
from bindgen.toolkit.choose import choose

KERNELS = ROOT / "bindgen/kernels"
SUITE = ROOT / "tests/programs/suite"
FAULTS = ROOT / "tests/programs/compiler_faults"
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
ELF_MAGIC = b"\x7fELF"


def test_the_simulator_compiles_the_c_that_the_gpu_gets(tmp_path):
    bindgen("new", tmp_path)
    bindgen("build", tmp_path, "--keep-c", "-o", tmp_path / "src/for_gpu")
    bindgen("build", tmp_path, "--keep-c", "--simulate", "-o", tmp_path / "src/simulated")
    kept = (tmp_path / "src/for_gpu.kernels.cu").read_text()
    assert kept == (tmp_path / "src/simulated.kernels.cu").read_text()
    assert re.search(r'#line \d+ ".*/src/kernels.adb"', kept)
    assert "void kernels__scale(" in kept
    # The kept files lie among the sources, but are not taken for the project's own CUDA C.
    assert bindgen("run", "--simulate", tmp_path).stdout == STARTER_OUTPUT


def test_each_architecture_gets_its_own_code_and_none_is_compressed(tmp_path):
    write(tmp_path, {"k.ads": "package K is procedure Run is null with CUDA_Global; end K;"})
    bindgen("build", tmp_path / "k.ads", "--arch=sm_80", "--arch=sm_90a", "--keep-ptx")
    image = (tmp_path / "k.fatbin").read_bytes()
    assert image.count(ELF_MAGIC) == 2
    for_newer_gpus = re.findall(rb"\n\.target (sm_\w+)\n", image)
    assert for_newer_gpus == [b"sm_80", b"sm_90"]
    assert ".target sm_80" in (tmp_path / "k.ptx").read_text()


# Each release's version of PTX, and the oldest architecture to build for.
PTX_AND_ARCHITECTURE = {"11.8": ("7.8", "sm_70"), "12.9": ("8.8", "sm_75")}


@pytest.mark.parametrize("release", sampled(PTX_AND_ARCHITECTURE, in_ci=["11.8"]))
def test_a_release_from_the_wheels_compiles_with_its_own_nvrtc(tmp_path, release):
    ptx_version, oldest = PTX_AND_ARCHITECTURE[release]
    switches = ["--cuda-version", release, "--arch", oldest, "--arch", "sm_90", "--keep-ptx", "--verbose"]
    sources = SUITE if IS_EVERY_BUILD else ROOT / "examples/reduction"
    log = bindgen("build", sources, *switches, "--build-dir", tmp_path, "-o", tmp_path / "built").stderr
    assert "libnvrtc.so" in log
    assert f".version {ptx_version}" in (tmp_path / "built.ptx").read_text()


RELEASES = {"11.8": "11.8", "12.9": "12.9", "installed": None}


@left_out_of_ci
@pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)
def test_each_option_against_a_fault_of_the_optimizer_takes_effect(tmp_path, monkeypatch, release):
    """NVIDIA's compiler ignores one that it does not know, or that goes to the wrong phase."""
    bindgen("build", FAULTS, "--keep-c", "--simulate", "--build-dir", tmp_path, "-o", tmp_path / "faults")
    tools = cuda_tools.CudaTools(choose(None, release, {}))

    def ptx_with(options):
        monkeypatch.setattr(cuda_tools, "OPTIMIZER_OPTIONS", options)
        ptx = tmp_path / "faults.ptx"
        run(*tools.ptx_command(tmp_path / "faults.kernels.cu", ptx, "80", includes_files=False))
        return ptx.read_text()

    with_all = ptx_with(OPTIMIZER_OPTIONS)
    assert ptx_with(OPTIMIZER_OPTIONS) == with_all
    for left_out in OPTIMIZER_OPTIONS:
        others = [option for option in OPTIMIZER_OPTIONS if option != left_out]
        assert ptx_with(others) != with_all, left_out


def test_nothing_moves_the_stack_pointer(tmp_path):
    """ptxas gets that wrong."""
    bindgen("build", FAULTS, "--keep-ptx", "--build-dir", tmp_path, "-o", tmp_path / "faults")
    ptx = (tmp_path / "faults.ptx").read_text()
    assert "kernels__spill_beside_local_array" in ptx
    assert "alloca." not in ptx
    assert "stackrestore" not in ptx


SHARING = sampled({"11.8": False, "12.9": True, "13.0": True}, in_ci=["11.8", "13.0"])


@pytest.mark.parametrize(("release", "shares"), SHARING.items(), ids=SHARING)
def test_kernels_share_functions_only_where_ptxas_gets_that_right(tmp_path, release, shares):
    count = 30
    functions = "\n".join(
        f"function Plus_{number} (X : Integer) return Integer is (X + {number});" for number in range(count)
    )
    addresses = ", ".join(f"Plus_{number}'Access" for number in range(count))
    declarations = f"""
        {functions}
        type Step is access function (X : Integer) return Integer;
        Steps : constant array (0 .. {count - 1}) of Step := ({addresses});"""
    program(tmp_path, "pragma Assert (Steps (Global_Index) (1) > 0);", declarations=declarations)
    log = bindgen("build", tmp_path, "--cuda-version", release, "--verbose").stderr
    is_told_to_share = "--cloning=no" in log
    assert is_told_to_share == shares


def no_code_on_sm_75(place, word):
    """The reason in brackets is the assembler's, and names the word."""
    return (
        f"{place}: the GPU has no code for this on sm_75 (...'{word}'...). "
        "If it is inline PTX, correct it, or choose a newer --arch."
    )


def test_an_instruction_of_a_newer_architecture_needs_it(tmp_path):
    body = """
        System.Machine_Code.Asm ("redux.sync.add.s32 %0, %1, -1;",
                                 Outputs  => Integer'Asm_Output ("=r", X.all),
                                 Inputs   => Integer'Asm_Input ("r", X.all),
                                 Volatile => True);"""
    program(tmp_path, body, withs="with System.Machine_Code;", params="X : access Integer", arguments="null")
    bindgen("build", tmp_path, "--arch=sm_80")
    message = error_of("build", "--arch=sm_75", cwd=tmp_path, status=1)
    assert fits(message, no_code_on_sm_75(place_of(tmp_path, "redux"), "redux"))


def test_inline_ptx_without_operands_can_name_a_special_register(tmp_path):
    body = 'System.Machine_Code.Asm ("{ .reg .u32 t; mov.u32 t, %%laneid; }", Volatile => True);'
    bindgen("build", program(tmp_path, body, withs="with System.Machine_Code;"), "--keep-ptx")
    assert "mov.u32 t, %laneid;" in (tmp_path / "main.ptx").read_text()


def test_a_quote_in_the_folders_name_is_named_as_the_obstacle(tmp_path):
    folder = program(tmp_path / 'a "b', 'Put_Line ("here");')
    assert fits(
        error_of("build", folder),
        f"NVIDIA's assembler cannot read the double quote in {folder}.... Rename that folder.",
    )


def test_a_misspelt_instruction_is_refused_at_its_line(tmp_path):
    body = 'System.Machine_Code.Asm ("membarr.gl;", Volatile => True);'
    program(tmp_path, body, withs="with System.Machine_Code;")
    message = error_of("build", "--arch=sm_75", cwd=tmp_path, status=1)
    assert fits(message, no_code_on_sm_75("k.adb:4", "membarr"))


def test_an_inspection_point_is_not_inline_ptx(tmp_path):
    body = """
        declare
           X : Integer := Global_Index;
        begin
           pragma Inspection_Point (X);
           Put_Line ("x ", X);
        end;"""
    bindgen("build", program(tmp_path, body))
    assert bindgen("run", "--simulate", tmp_path).stdout == "x 0\n"


def test_imports_of_clrsb_and_lround(tmp_path):
    declarations = """
        function Spare_Bits (X : Integer) return Integer
          with Import, Convention => Intrinsic, External_Name => "__builtin_clrsb";
        function Rounded (X : Long_Float) return Long_Integer
          with Import, Convention => C, External_Name => "lround";"""
    body = """
        Put_Line ("", Spare_Bits (Global_Index - 8));
        Put_Line ("", Spare_Bits (Global_Index));
        Put_Line ("", Integer (Rounded (Long_Float (Global_Index) - 2.5)));"""
    bindgen("build", program(tmp_path, body, declarations=declarations))
    assert bindgen("run", "--simulate", tmp_path).stdout.splitlines() == ["28", "31", "-3"]


@commands_in_turn(1)
def test_bad_input_for_value_is_reported_within_a_stack_of_known_size(tmp_path, command):
    program(tmp_path, """Put_Line ("", Integer'Value ("x" & Character'Val (Global_Index + 56)));""")
    run(*command, "build", tmp_path, "--keep-ptx")
    assert "alloca" not in (tmp_path / "main.ptx").read_text()
    errors = run(*command, "run", "--simulate", tmp_path, status=1).stderr
    assert last_line(errors) == unhandled_failure("k.adb:4", 'Constraint_Error: bad input for \'Value: "x8"')


def test_host_code_that_a_constant_argument_skips_is_no_obstacle(tmp_path):
    declarations = """
        procedure Step (Verbose : Boolean) is
        begin
           if Verbose then
              Ada.Text_IO.Put_Line ("a");
           end if;
        end Step;"""
    parts = {"declarations": declarations, "withs": "with Ada.Text_IO;"}
    bindgen("build", program(tmp_path, "Step (False);", **parts))

    program(tmp_path, "Step (True);", **parts)
    assert error_of("build", cwd=tmp_path, status=1) == (
        f"{place_of(tmp_path, 'Text_IO.Put_Line')}: Text_IO cannot run on the device. "
        "Use CUDA.Device.Put_Line. It is reached from kernel K.Run."
    )


def test_an_import_may_declare_an_address_where_the_export_has_an_access(tmp_path):
    declarations = """
        procedure Bump (X : access Integer) with Export, Convention => C, External_Name => "bump";
        procedure Bump (X : access Integer) is
        begin
           X.all := X.all + 1;
        end Bump;

        procedure Bump_At (X : System.Address) with Import, Convention => C, External_Name => "bump";
        Count : aliased Integer := 41;"""
    body = """
        Bump_At (Count'Address);
        Put_Line ("count ", Count);"""
    program(tmp_path, body, declarations=declarations, withs="with System;")
    bindgen("build", tmp_path)
    assert bindgen("run", "--simulate", tmp_path).stdout == "count 42\n"


@commands_in_turn(0)
def test_an_array_at_address_zero_keeps_its_bounds(tmp_path, command):
    declarations = """
        function Length_Of (Text : String) return Natural with No_Inline is
        begin
           if Global_Index > 0 then
              raise Program_Error;
           end if;
           return Text'Length;
        end Length_Of;"""
    body = """
        declare
           Text : String (3 .. 9) with Import, Address => System'To_Address (Global_Index);
        begin
           Put_Line ("length ", Length_Of (Text));
        end;"""
    program(tmp_path, body, declarations=declarations, withs="with System;")
    assert run(*command, "run", "--simulate", tmp_path).stdout == "length 7\n"


@commands_in_turn(1)
def test_a_null_array_fails_its_access_check(tmp_path, command):
    body = """
        for I in Text'Range loop
           Text (I) := 'a';
        end loop;"""
    spec = "type Text_Access is access all String;"
    program(tmp_path, body, spec=spec, params="Text : Text_Access", arguments="null")
    errors = run(*command, "run", "--simulate", tmp_path, status=1).stderr
    assert last_line(errors) == unhandled_failure(
        place_of(tmp_path, "Text'Range"), "Constraint_Error: access check failed"
    )


def test_long_long_float_has_the_results_of_x86(tmp_path):
    write(tmp_path, {"prelude.h": prelude()})
    switches = ["-std=c++17", "-O1", *WARNINGS, "-Wno-unused-function", "-fsanitize=undefined"]
    switches += [f"-D{name}=false" for name in ("SURVIVES_FAILURES", "COMPUTES_MESSAGES", "HAS_DESCRIPTORS")]
    includes = [f"-iquote{KERNELS / 'simulator'}", "-include", "prelude.h"]
    source = Path(__file__).with_name("float80_check.cc")
    run("g++", *switches, *includes, source, "-o", "check", cwd=tmp_path)
    assert run(tmp_path / "check").output == "0 differences\n"


@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_the_c_and_the_c_plus_plus_have_no_warnings(gnat, toolkit):
    root = ROOT_BY_GNAT[gnat]
    plugin_headers = Path(run(*root, "gcc", "-print-file-name=plugin").stdout.strip(), "include")
    # All units go into one empty file, so that GCC's large headers are read once.
    units = [f"--include={unit}" for unit in sorted(KERNELS.glob("plugin/**/*.cc"))]
    switches = ["-std=gnu++17", "-fsyntax-only", *WARNINGS, "-isystem", plugin_headers]
    run(*root, "g++", *switches, *units, "-xc++", "/dev/null")

    sources = [*KERNELS.glob("simulator/*.c"), *KERNELS.glob("host/runtime/*.c")]
    includes = [f"-I{KERNELS / 'host/runtime'}", "-isystem", toolkit / "include"]
    run(*root, "gcc", "-fsyntax-only", *WARNINGS, *includes, *sources)
