"""What a kernel cannot do is refused at the user's line, with the cause and the cure."""

import shutil
from dataclasses import dataclass

import pytest
from build_messages import fits, place_of
from helpers import BINDGEN_BY_GNAT, ROOT, bindgen, error_in, error_of, run
from one_kernel import program
from source_edits import replace_in

FROM_KERNEL = "It is reached from kernel K.Run."
NO_TASKS = "tasks, protected objects and delays cannot run on the device."
NO_STORE_TO_CONSTANT = "this writes to constant memory, which only the host can. Use Set."
KERNEL_DECLARATION = "CUDA_Global"


@dataclass
class Refused:
    parts: dict  # Of one_kernel.program.
    message: str
    at: str = ""  # A text of the line that the message names, unless that is the kernel's one statement.


REFUSED = {
    "text_io": Refused(
        parts={"withs": "with Ada.Text_IO;", "body": 'Ada.Text_IO.Put_Line ("a");'},
        message=f"Text_IO cannot run on the device. Use CUDA.Device.Put_Line. {FROM_KERNEL}",
    ),
    "task": Refused(
        parts={"body": "declare task T; task body T is begin null; end; begin null; end;"},
        message=f"{NO_TASKS} {FROM_KERNEL}",
    ),
    "delay": Refused(
        parts={"body": "delay 1.0;"},
        message=f"{NO_TASKS} {FROM_KERNEL}",
    ),
    "file": Refused(
        parts={
            "withs": "with Ada.Sequential_IO;",
            "declarations": "package IO is new Ada.Sequential_IO (Integer);",
            "body": "declare File : IO.File_Type; begin IO.Create (File); end;",
        },
        message=f"files cannot be used on the device. {FROM_KERNEL}",
    ),
    "out": Refused(
        parts={"params": "X : out Integer", "body": "X := 1;", "before": "V : Integer;", "arguments": "V"},
        at=KERNEL_DECLARATION,
        message="kernel K.Run: parameter x has mode out or in out, but a launch copies nothing back. "
        "Pass an access value.",
    ),
    "unconstrained": Refused(
        parts={"params": "X : String", "body": "null;", "arguments": '"a"'},
        at=KERNEL_DECLARATION,
        message="kernel K.Run: parameter x has no fixed size, so a launch cannot copy it. Pass an access value.",
    ),
    "dispatching": Refused(
        parts={
            "spec": """
                type Shape is tagged null record;
                type Any_Shape is access all Shape'Class;""",
            "params": "X : Any_Shape",
            "body": "null;",
            "arguments": "null",
        },
        at=KERNEL_DECLARATION,
        message="kernel K.Run: parameter x holds or designates a tagged type, whose dispatch table is on the "
        "host. Pass plain data.",
    ),
    "callback": Refused(
        parts={"params": "X : access procedure", "body": "X.all;", "arguments": "null"},
        at=KERNEL_DECLARATION,
        message="kernel K.Run: parameter x holds or designates an access to a subprogram, whose code is on the "
        "host. Pass plain data.",
    ),
    "too many parameters": Refused(
        parts={
            "spec": "type Big is array (1 .. 5000) of Character;",
            "params": "X : Big",
            "body": "null;",
            "arguments": "(others => 'a')",
        },
        at=KERNEL_DECLARATION,
        message="its parameters take more than 4 KB. Pass an access value.",
    ),
    "too much shared": Refused(
        parts={
            "declarations": """
                Text : String (1 .. 60_000) with Volatile;
                pragma Machine_Attribute (Text, "shared");""",
            "body": "Text (Global_Index) := 'a';",
        },
        at=KERNEL_DECLARATION,
        message="it has more than 48 KB of static shared memory. Use dynamic shared memory.",
    ),
    "large frame": Refused(
        parts={
            "body": "declare Large : String (1 .. 2**20) with Volatile; begin Large (Global_Index + 1) := 'a'; end;"
        },
        message="a GPU gives a thread at most 512 KB for its local objects, and these take more. "
        f"Use device memory. {FROM_KERNEL}",
    ),
    "CUDA's pool": Refused(
        parts={
            "withs": "with CUDA.Storage_Pools;",
            "declarations": """
                type Managed is access Integer with Storage_Pool => CUDA.Storage_Pools.Managed;
                X : Managed;""",
            "body": "X := new Integer;",
        },
        message="the device cannot allocate from CUDA's storage pools and models. "
        f"Allocate on the host. {FROM_KERNEL}",
    ),
    "x87 mathematics": Refused(
        parts={
            "withs": "with Ada.Numerics.Long_Long_Elementary_Functions;",
            "declarations": "X : Long_Long_Float := 2.0;",
            "body": "X := Ada.Numerics.Long_Long_Elementary_Functions.Sqrt (X);",
        },
        message=f"the device has no elementary functions for Long_Long_Float. Use Long_Float. {FROM_KERNEL}",
    ),
    "wide atomic": Refused(
        parts={
            "withs": "with Interfaces, System; use Interfaces;",
            "declarations": """
                X : Unsigned_128 := 1;
                function Load (Place : System.Address; Order : Integer) return Unsigned_128
                with Import, Convention => Intrinsic, External_Name => "__atomic_load_16";""",
            "body": "X := Load (X'Address, 0);",
        },
        message="the device has no atomic access to over eight bytes. "
        f"Use a smaller object, or Volatile. {FROM_KERNEL}",
    ),
    "vector type": Refused(
        parts={
            "declarations": """
                type Quad is array (1 .. 4) of Float with Alignment => 16;
                pragma Machine_Attribute (Quad, "vector_type");
                X, Y : Quad with Volatile;""",
            "body": "X := Y;",
        },
        message="bindgen cannot translate this for the device (a value of GCC's vector_type). "
        f"Write it another way. {FROM_KERNEL}",
    ),
    "wrong profile": Refused(
        parts={
            "declarations": """
                procedure Give_Back (X : Float)
                with Import, Convention => C, External_Name => "free";""",
            "body": "Give_Back (1.0);",
        },
        message=f"free is imported with another profile than it has. Declare them alike. {FROM_KERNEL}",
    ),
    "not in libdevice": Refused(
        parts={
            "declarations": """
                function Absent (X : Float) return Float
                with Import, Convention => C, External_Name => "__nv_absent";""",
            "body": 'Put_Line ("", Absent (1.0));',
        },
        message="__nv_absent exists only on the host, so device code cannot use it.",
    ),
    "import": Refused(
        parts={"declarations": "procedure Elsewhere with Import, Convention => C;", "body": "Elsewhere;"},
        message=f"elsewhere exists only on the host, so device code cannot use it. {FROM_KERNEL}",
    ),
    "host call": Refused(
        parts={"body": "Device_Synchronize;"},
        message=f"CUDA's API cannot be called on the device. {FROM_KERNEL}",
    ),
    "elaboration": Refused(
        parts={
            "withs": "with Ada.Command_Line;",
            "declarations": "Count : Integer := Ada.Command_Line.Argument_Count;",
            "body": 'Put_Line ("", Count);',
        },
        at="Argument_Count",
        message="Ada.Command_Line.Argument_Count exists only on the host, so device code cannot use it. "
        "It is reached from the elaboration of K.Count, which kernels use.",
    ),
    "constant write": Refused(
        parts={
            "withs": "with CUDA.Constant_Memory;",
            "declarations": "package Setting is new CUDA.Constant_Memory (Integer);",
            "body": "Setting.Data := 1;",
        },
        message=f"{NO_STORE_TO_CONSTANT} {FROM_KERNEL}",
    ),
    "constant write in a callee": Refused(
        parts={
            "withs": "with CUDA.Constant_Memory;",
            "declarations": """
                type Eight is array (1 .. 8) of Integer;
                package Setting is new CUDA.Constant_Memory (Eight);
                procedure Set (X : out Eight) is
                begin
                   X (2) := 1;
                end Set;""",
            "body": "Set (Setting.Data);",
        },
        at="X (2) := 1;",
        message=f"{NO_STORE_TO_CONSTANT} {FROM_KERNEL}",
    ),
    "wrong PTX": Refused(
        parts={
            "withs": "with System.Machine_Code;",
            "body": 'System.Machine_Code.Asm ("nonsense;", Volatile => True);',
        },
        message="the GPU has no code for this on sm_75 (Not a name of any known instruction: 'nonsense'). "
        "If it is inline PTX, correct it, or choose a newer --arch.",
    ),
}


def refusal_of(folder):
    message = error_of("build", "main.adb", "--arch=sm_75", cwd=folder, status=1)
    assert not (folder / "main").exists()
    return message


@pytest.mark.parametrize("case", REFUSED.values(), ids=REFUSED)
def test_what_cannot_run_is_refused_at_its_line(tmp_path, case):
    program(tmp_path, **case.parts)
    place = place_of(tmp_path, case.at or case.parts["body"], files="k.ad[bs]")
    assert refusal_of(tmp_path) == f"{place}: {case.message}"


def test_a_protected_object_is_refused_where_it_is_elaborated_and_where_it_is_called(tmp_path):
    # One line, since it is GNAT's choice at which of the object's lines it calls the runtime.
    declarations = (
        "protected Guard is procedure Speak; end; "
        'protected body Guard is procedure Speak is begin Put_Line ("q"); end; end;'
    )
    program(tmp_path, "Guard.Speak;", declarations=declarations)
    assert refusal_of(tmp_path).splitlines() == [
        f"k.adb:2: {NO_TASKS} It is reached from the elaboration of K.Guard, which kernels use.",
        f"k.adb:2: {NO_TASKS} {FROM_KERNEL}",
    ]


def test_host_only_code_beside_a_kernel_is_no_obstacle(tmp_path):
    declarations = """
        procedure Host is
           X : Long_Long_Float := 2.0 with Volatile;
        begin
           Ada.Text_IO.Put_Line (X'Image);
        exception
           when others => null;
        end Host;"""
    program(
        tmp_path,
        'Put_Line ("device");',
        declarations=declarations,
        spec="procedure Host;",
        withs="with Ada.Text_IO;",
        after="Host;",
    )
    bindgen("build", tmp_path)
    assert bindgen("run", "--simulate", tmp_path).stdout == "device\n 2.00000000000000000E+00\n"


def test_a_launch_of_what_is_no_kernel(tmp_path):
    program(tmp_path, "null;")
    replace_in(tmp_path / "k.ads", " with CUDA_Global", "")
    assert error_of("build", cwd=tmp_path, status=1) == (
        "main.adb:3: K.Run is not in the fat binary. Give it a body and the aspect CUDA_Global."
    )


def test_an_overloaded_launch_gets_its_cure(tmp_path):
    overload = "procedure Run (X : Integer) is null;"
    program(tmp_path, "null;", params="X : Float", arguments="1.0", spec=overload)
    assert fits(
        error_of("build", tmp_path, status=1),
        "the build for the host failed:\nmain.adb:3:...\n"
        "If that line is a pragma CUDA_Execute: GNAT cannot choose among overloaded kernels there. "
        "Launch a renaming, as in `procedure Add_Floats (A : Floats) renames Add;`.",
    )


@pytest.mark.parametrize("gnat", BINDGEN_BY_GNAT)
def test_a_function_that_gnat_fails_to_inline_gets_its_cure(gnat, tmp_path):
    body = """
       declare
          type Numbers is array (Integer range <>) of Integer;
          function Same (Items : Numbers) return Numbers with Inline;
          function Same (Items : Numbers) return Numbers is
          begin
             return Result : Numbers := Items do
                null;
             end return;
          end Same;
          function Made (Count : Integer) return Numbers is (1 .. Count => 7);
          Copy : constant Numbers := Same (Made (X));
       begin
          pragma Assert (Copy (1) = 7);
       end;"""
    program(tmp_path, body, params="X : Integer", arguments="1")
    failed = run(*BINDGEN_BY_GNAT[gnat], "build", tmp_path, "--simulate", status=1)

    # GNAT 12 reports an error at the call, and GNAT 14 crashes there.
    call = place_of(tmp_path, "Same (Made (X))")
    assert fits(
        error_in(failed.stderr),
        f"...{call}:...\n"
        "If that line calls an Inline function whose result is unconstrained, take the Inline away: "
        "GNAT fails on some of those.",
    )


def test_the_arguments_of_a_cuda_c_kernel_are_checked(tmp_path):
    folder = shutil.copytree(ROOT / "examples/cuda_c_kernel", tmp_path / "copy")
    replace_in(folder / "main.adb", "Count => 3", "Count => 3.0")
    argument = place_of(folder, "Count => 3.0")
    assert fits(
        error_of("build", folder / "main.adb", status=1),
        f'the build for the host failed:\n...{argument}:...: error: expected type "Standard.Integer"\n...',
    )
