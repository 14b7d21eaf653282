"""The build's own behaviour: what it runs, what it writes, and what it refuses."""

import re
import shutil

import pytest
from helpers import BINDGEN_BY_GNAT, CUDA_13, ROOT, bindgen, refusal, run, write
from one_kernel import program

from bindgen.kernels.toolchain.cuda_tools import local_architectures


def test_only_what_changed_is_rebuilt(tmp_path):
    folder = tmp_path / "my prøject"
    bindgen("new", folder)
    assert "exists already" in refusal("new", folder)
    for project in ("my_pr_ject.gpr", "alire.toml"):
        (folder / project).unlink()

    def programs_run():
        log = bindgen(
            "build", "--verbose", "--keep-ptx", "--arch", "sm_80", "--arch", "sm_90", cwd=folder
        ).stderr
        return " ".join(sorted(set(re.findall(r"side=device|ptxas|fatbinary|gnatlink", log))))

    assert programs_run() == "fatbinary gnatlink ptxas side=device"
    assert programs_run() == ""
    main, kernels = folder / "src/main.adb", folder / "src/kernels.adb"
    main.write_text(main.read_text().replace("doubled", "scaled"))
    assert programs_run() == "gnatlink" and b"scaled" in (folder / "main").read_bytes()
    kernels.write_text(kernels.read_text().replace("Factor *", "Factor /"))
    assert programs_run() == "fatbinary gnatlink ptxas side=device"
    ptx = (folder / "main.ptx").read_text()
    assert (
        ".entry kernels__scale(" in ptx
        and "div.rn.f32" in ptx
        and re.search(r'\.file\s+\d+ ".*kernels.adb"', ptx)
    )
    assert "result is wrong" in bindgen("run", "--simulate", cwd=folder, status=1).stderr


def test_the_simulator_is_suggested_but_never_chosen(tmp_path):
    bindgen("new", tmp_path)
    if local_architectures():
        assert "doubled" in bindgen("run", tmp_path).stdout
    else:
        message = refusal("run", tmp_path, status=1)
        assert "--simulate" in message and "CUDAERRORINSUFFICIENTDRIVER" in message


def test_the_earlier_project_layout_and_another_snapshot(tmp_path):
    project = shutil.copytree(ROOT / "tests/programs/project", tmp_path / "project")
    for file in project.glob("*.gpr"):
        text = file.read_text().replace("cuda_api_", "cuda_").replace("CUDA_API_", "CUDA_")
        file.write_text(
            text.replace(
                'for Target use "cuda";', 'for Target use "cuda"; for Runtime ("ada") use "device-cuda";'
            )
        )
    assert (
        "project: ok"
        in bindgen("run", "--simulate", project, "--snapshot", ROOT / "generated/cuda-12.9").stdout
    )
    bindgen("build", project, "--snapshot", ROOT / "generated/cuda-11.8")


TAGGED = "type T is tagged null record; type P is access all T'Class;"
REFUSED = {
    "text_io": ({"body": 'Ada.Text_IO.Put_Line ("a");', "withs": "with Ada.Text_IO;"}, "k.adb:4: Text_IO"),
    "task": ({"body": "declare task T; task body T is begin null; end; begin null; end;"}, "k.adb:4: tasks"),
    "protected": (
        {"declarations": "protected P is procedure Q; end; protected body P is procedure Q is begin Put_Line (\"q\"); end; end;", "body": "P.Q;"},
        "k.adb:2: tasks, protected objects",
    ),
    "out": ({"params": "X : out Integer", "body": "X := 1;", "before": "V : Integer;", "arguments": "V"}, "k.ads:2: kernel K.Run: parameter x has mode out"),
    "unconstrained": ({"params": "X : String", "body": "null;", "arguments": '"a"'}, "k.ads:2: kernel K.Run: parameter x has no fixed size"),
    "dispatching": ({"spec": TAGGED, "params": "X : P", "body": "null;", "arguments": "null"}, "k.ads:2: kernel K.Run: parameter x holds or designates a tagged"),
    "callback": ({"params": "X : access procedure", "body": "X.all;", "arguments": "null"}, "an access to a subprogram"),
    "file": ({"withs": "with Ada.Sequential_IO;", "declarations": "package IO is new Ada.Sequential_IO (Integer);", "body": "declare F : IO.File_Type; begin IO.Create (F); end;"}, "k.adb:4: files cannot be used on the device"),
    "delay": ({"body": "delay 1.0;"}, "k.adb:4: tasks, protected objects and delays"),
    "large frame": (
        {"body": "declare Large : String (1 .. 2**20) with Volatile; begin Large (Global_Index + 1) := 'a'; end;"},
        "k.adb:4: a GPU gives a thread at most 512 KB",
    ),
    "CUDA's pool": (
        {"withs": "with CUDA.Storage_Pools;", "declarations": "type P is access Integer with Storage_Pool => CUDA.Storage_Pools.Managed; X : P;", "body": "X := new Integer;"},
        "k.adb:4: the device cannot allocate from CUDA's storage pools",
    ),
    "x87 mathematics": (
        {"declarations": "X : Long_Long_Float := 2.0;", "withs": "with Ada.Numerics.Long_Long_Elementary_Functions;",
         "body": "X := Ada.Numerics.Long_Long_Elementary_Functions.Sqrt (X);"},
        "k.adb:4: the device has no elementary functions for Long_Long_Float",
    ),
    "wide atomic": (
        {"declarations": 'X : Unsigned_128 := 1; function Load (Place : System.Address; Order : Integer) return Unsigned_128 with Import, Convention => Intrinsic, External_Name => "__atomic_load_16";',
         "withs": "with Interfaces, System; use Interfaces;", "body": "X := Load (X'Address, 0);"},
        "k.adb:4: the device has no atomic access to over eight bytes",
    ),
    "vector type": (
        {"declarations": 'type V is array (1 .. 4) of Float with Alignment => 16; pragma Machine_Attribute (V, "vector_type"); X, Y : V with Volatile;', "body": "X := Y;"},
        "k.adb:4: bindgen cannot translate this for the device (a value of GCC's vector_type)",
    ),
    "wrong profile": (
        {"declarations": 'procedure Give_Back (X : Float) with Import, Convention => C, External_Name => "free";', "body": "Give_Back (1.0);"},
        "k.adb:4: free is imported with another profile",
    ),
    "not in libdevice": (
        {"declarations": 'function F (X : Float) return Float with Import, Convention => C, External_Name => "__nv_absent";', "body": 'Put_Line ("", F (1.0));'},
        "k.adb:4: ",
    ),
    "too many parameters": (
        {"spec": "type Big is array (1 .. 5000) of Character;", "params": "X : Big", "body": "null;", "arguments": "(others => 'a')"},
        "k.ads:2: its parameters take more than 4 KB",
    ),
    "constant write in a callee": (
        {"declarations": "type Four is array (1 .. 8) of Integer; package C is new CUDA.Constant_Memory (Four); procedure Set (X : out Four) is begin X (2) := 1; end;",
         "withs": "with CUDA.Constant_Memory;", "body": "Set (C.Data);"},
        "k.adb:2: this writes to constant memory",
    ),
    "host call": ({"body": "Device_Synchronize;"}, "k.adb:4: CUDA's API cannot be called on the device"),
    "import": ({"declarations": "procedure Elsewhere with Import, Convention => C;", "body": "Elsewhere;"}, "k.adb:4: elsewhere exists only on the host"),
    "elaboration": ({"declarations": "N : Integer := Ada.Command_Line.Argument_Count;", "withs": "with Ada.Command_Line;", "body": 'Put_Line ("", N);'}, "k.adb:2: Ada.Command_Line.Argument_Count exists only on the host"),
    "too much shared": (
        {"declarations": 'S : String (1 .. 60_000) with Volatile; pragma Machine_Attribute (S, "shared");', "body": "S (Global_Index) := 'a';"},
        "k.ads:2: it has more than 48 KB of static shared memory",
    ),
    "constant write": (
        {"declarations": "package C is new CUDA.Constant_Memory (Integer);", "withs": "with CUDA.Constant_Memory;", "body": "C.Data := 1;"},
        "k.adb:4: this writes to constant memory",
    ),
    "wrong PTX": ({"withs": "with System.Machine_Code;", "body": 'System.Machine_Code.Asm ("nonsense;", Volatile => True);'}, "k.adb:4: the GPU has no code"),
}  # fmt: skip


@pytest.mark.parametrize(("parts", "text"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_run_is_refused_at_its_line(tmp_path, parts, text):
    message = refusal("build", "main.adb", cwd=program(tmp_path, **parts), status=1)
    assert text in message and "ptxas" not in message and not (tmp_path / "main").exists()


def test_host_only_code_beside_a_kernel_is_no_obstacle(tmp_path):
    declarations = """procedure Host is X : Long_Long_Float := 2.0 with Volatile;
        begin Ada.Text_IO.Put_Line (X'Image); exception when others => null; end;"""
    program(
        tmp_path,
        'Put_Line ("device");',
        declarations=declarations,
        spec="procedure Host;",
        withs="with Ada.Text_IO;",
        after="Host;",
    )
    bindgen("build", tmp_path)
    assert bindgen("run", "--simulate", tmp_path).stdout.startswith("device\n 2.0")


def test_a_launch_of_what_is_no_kernel(tmp_path):
    spec = program(tmp_path, "null;") / "k.ads"
    spec.write_text(spec.read_text().replace(" with CUDA_Global", ""))
    assert "main.adb:3: K.Run is not in the fat binary" in refusal("build", cwd=tmp_path, status=1)


def test_an_overloaded_launch_gets_its_cure(tmp_path):
    program(
        tmp_path, "null;", params="X : Float", arguments="1.0", spec="procedure Run (X : Integer) is null;"
    )
    assert "Launch a renaming" in refusal("build", tmp_path, status=1)


@pytest.mark.parametrize("gnat", BINDGEN_BY_GNAT)
def test_a_function_that_gnat_fails_to_inline_gets_its_cure(gnat, tmp_path):
    body = """declare
          type Numbers is array (Integer range <>) of Integer;
          function Same (Items : Numbers) return Numbers with Inline;
          function Same (Items : Numbers) return Numbers is
          begin
             return Result : Numbers := Items do null; end return;
          end Same;
          function Made (Count : Integer) return Numbers is (1 .. Count => 7);
          Copy : constant Numbers := Same (Made (X));
       begin
          pragma Assert (Copy (1) = 7);
       end;"""
    program(tmp_path, body, params="X : Integer", arguments="1")
    failed = run(*BINDGEN_BY_GNAT[gnat], "build", tmp_path, "--simulate", status=1)
    assert "take the Inline away" in failed.output


def test_the_arguments_of_a_cuda_c_kernel_are_checked(tmp_path):
    main = shutil.copytree(ROOT / "examples/cuda_c_kernel", tmp_path / "copy") / "main.adb"
    main.write_text(main.read_text().replace("Count => 3", "Count => 3.0"))
    assert re.search(r"main.adb:\d+.*expected type \"Standard.Integer\"", refusal("build", main, status=1))


def test_bad_input(tmp_path):
    assert "does not exist" in refusal("build", tmp_path / "absent")
    assert "holds no Ada sources" in refusal("build", tmp_path)
    assert "Write it like sm_90" in refusal("build", program(tmp_path, "null;"), "--arch", "hopper")
    assert "cannot build for sm_999" in refusal("build", tmp_path, "--arch", "sm_999")
    assert "sudo apt-get install gnat" in refusal("build", tmp_path, env={"PATH": ""})
    write(tmp_path, {"k.adb": "package body K is\nnonsense"})
    assert "k.adb:2" in refusal("build", tmp_path, "--snapshot", CUDA_13, status=1)
