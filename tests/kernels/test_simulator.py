"""What the simulator reports where a GPU would hang or fail, and the safe memory on top of it."""

import pytest
from helpers import bindgen, refusal, run, write
from one_kernel import program

REPORTED = {
    "early return": ({"body": "if Global_Index = 3 then return; end if;\nSync_Threads;"}, "k.adb:5: not all threads reach this barrier: block: [0,0,0], thread: [3,0,0] has ended"),
    "two barriers": ({"body": "if Global_Index < 40 then Sync_Threads;\nelse Sync_Threads; end if;"}, "thread: [40,0,0] waits at k.adb:5"),
    "half a warp": ({"body": "if Lane_Id < 16 then Sync_Warp; end if; Sync_Threads;"}, "not every lane of its mask"),
    "host memory": ({"params": "X : access Integer", "body": "X.all := 1;", "arguments": "new Integer"}, "a GPU cannot reach"),
    "device memory": ({"body": "null;", "before": "X : Integer with Import, Volatile, Address => Malloc (4);", "after": "X := 1;"}, "STORAGE_ERROR"),
    "unsupported": ({"body": "null;", "after": "Graph_Destroy (Graph_Create);"}, "NOTSUPPORTED : cudaGraphCreate: not supported"),
    "too many threads": ({"body": "null;", "launch": "1, 2048"}, "cudaLaunchKernel: cudaErrorInvalid"),
}  # fmt: skip


@pytest.mark.parametrize(("parts", "text"), REPORTED.values(), ids=REPORTED)
def test_reports(tmp_path, parts, text):
    assert text in refusal(
        "run", "--simulate", program(tmp_path, **{"launch": "2, 64"} | parts), status=1, timeout=120
    )


def test_gdb_stops_inside_a_kernel(tmp_path):
    program(tmp_path, 'Put_Line ("got ", Given);', params="Given : Integer", arguments="42")
    bindgen("build", "--simulate", "--debug", tmp_path)
    session = run(
        "gdb",
        "-batch",
        "-ex",
        "break k.adb:4",
        "-ex",
        "run",
        "-ex",
        "print Given",
        tmp_path / "main-simulated",
    )
    assert "k.run (given=42)" in session.stdout and "$1 = 42" in session.stdout


def test_a_device_array_frees_itself_and_checks_lengths(tmp_path):
    source = """with CUDA.Device_Arrays, CUDA.Driver_Types, CUDA.Runtime_Api, System; use CUDA.Driver_Types, CUDA.Runtime_Api;
    procedure Main is
       package Texts is new CUDA.Device_Arrays (Positive, Character, String);
       Where : System.Address;
       Empty : Texts.Device_Array;
    begin
       pragma Assert (Empty.Length = 0 and Texts.To_Device ("").To_Host = "");
       declare
          Text : Texts.Device_Array := Texts.To_Device ((5 => 'a', 6 => 'b'));
       begin
          Where := Text.Data;
          pragma Assert (Text.To_Host = "ab" and Text.First = 5 and Pointer_Get_Attributes (Where).C_Type = Memory_Type_Device);
          Text.Copy_From ("abc");
          raise Program_Error;
       end;
    exception
       when Constraint_Error => pragma Assert (Pointer_Get_Attributes (Where).C_Type = Memory_Type_Unregistered);
    end Main;"""
    assert bindgen("run", "--simulate", write(tmp_path, {"main.adb": source})).stdout == ""
