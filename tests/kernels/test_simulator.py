"""What the simulator reports where a GPU would fail: in memory, in launches, and in streams and graphs."""

from dataclasses import dataclass

import pytest
from build_messages import FIRST_THREAD, fits, last_line, last_lines, place_of, unhandled
from helpers import write
from one_kernel import program
from simulated_runs import ILLEGAL_ADDRESS, MISALIGNED_ADDRESS, errors_of, simulate
from source_edits import add_clauses

UNREACHABLE = f"a kernel used memory that a GPU cannot reach in {FIRST_THREAD}."
CURE_FOR_HOST_MEMORY = "Allocate it on the device, or from CUDA.Storage_Pools."


def test_reports_the_hosts_heap_in_a_kernel(tmp_path):
    errors = errors_of(tmp_path, "X.all := 1;", params="X : access Integer", arguments="new Integer")
    assert last_lines(errors, 2) == [f"k.adb:4: {UNREACHABLE} {CURE_FOR_HOST_MEMORY}", ILLEGAL_ADDRESS]


def test_the_host_cannot_reach_device_memory(tmp_path):
    on_device = "X : Integer with Import, Volatile, Address => Malloc (4);"
    errors = errors_of(tmp_path, "null;", before=on_device, after="X := 1;")
    assert fits(last_line(errors), "raised STORAGE_ERROR : ...")


def test_an_unsupported_call_is_named(tmp_path):
    errors = errors_of(tmp_path, "null;", after="Graph_Destroy (Graph_Create);")
    assert last_line(errors) == unhandled(
        "cudaErrorNotSupported", "cudaGraphCreate: not supported by the simulator (code 801)"
    )


def test_too_many_threads_are_rejected(tmp_path):
    errors = errors_of(tmp_path, "null;", launch="1, 2048")
    assert last_line(errors) == unhandled(
        "cudaErrorInvalidValue", "cudaLaunchKernel: cudaErrorInvalidValue (code 1)"
    )


@dataclass
class BadAccess:
    address: str  # Memory has 16 bytes on the device.
    report: str
    raised: str = ILLEGAL_ADDRESS
    before_launch: str = ""


BAD_ACCESSES = {
    "misaligned": BadAccess(
        address="Memory + 2",
        report=f"a kernel used a misaligned address in {FIRST_THREAD}. It is not a multiple of 4.",
        raised=MISALIGNED_ADDRESS,
    ),
    "past the end": BadAccess(
        address="Memory + 16",
        report=f"{UNREACHABLE} It is beyond the end of an allocation.",
    ),
    "freed": BadAccess(
        address="Memory",
        before_launch="Free (Memory);",
        report=f"{UNREACHABLE} It has been freed.",
    ),
    "null": BadAccess(
        address="System.Null_Address",
        report=f"{UNREACHABLE} The pointer is null.",
    ),
    "host": BadAccess(
        address="Memory'Address",
        report=f"{UNREACHABLE} {CURE_FOR_HOST_MEMORY}",
    ),
}


@pytest.mark.parametrize("case", BAD_ACCESSES.values(), ids=BAD_ACCESSES)
def test_reports_a_bad_access(tmp_path, case):
    body = """
       declare
          X : Integer with Import, Address => Where;
       begin
          X := 1;
       end;"""
    program(tmp_path, body, params="Where : System.Address")
    add_clauses(tmp_path / "k.ads", "with System;")
    main = f"""
       with CUDA.Runtime_Api; use CUDA.Runtime_Api;
       with K;
       with System.Storage_Elements; use System.Storage_Elements;
       procedure Main is
          Memory : aliased constant System.Address := Malloc (16);
          Where  : constant System.Address := {case.address};
       begin
          {case.before_launch}
          pragma CUDA_Execute (K.Run (Where), 1, 1);
          Device_Synchronize;
       end Main;"""
    write(tmp_path, {"main.adb": main})

    # Without checks, since Ada's own would find the misaligned address first.
    errors = simulate(tmp_path, "--no-checks", status=1).stderr
    assert last_lines(errors, 2) == [f"{place_of(tmp_path, 'X := 1;')}: {case.report}", case.raised]


def test_a_kernel_may_be_given_host_memory_that_it_does_not_touch(tmp_path):
    simulate(program(tmp_path, "null;", params="X : access Integer", arguments="new Integer"))


def test_static_and_dynamic_shared_memory_count_together(tmp_path):
    attempts = """
       procedure Launch (Bytes : Natural) is
       begin
          pragma CUDA_Execute (Run, 1, 2, CUDA.Stddef.Size_T (Bytes));
          Put_Line ("launched");
       exception
          when E : others => Put_Line (Exception_Message (E));
       end Launch;
       procedure Allow (Bytes : Interfaces.C.int) is
       begin
          Func_Set_Attribute (Run'Address, Func_Attribute_Max_Dynamic_Shared_Memory_Size, Bytes);
          Put_Line ("allowed");
       exception
          when E : others => Put_Line (Exception_Message (E));
       end Allow;"""
    body = """
       Tile.Data (Global_Index + 1) := 'x';
       Sync_Threads;
       pragma Assert (Tile.Data (2 - Global_Index) = 'x');"""
    program(
        tmp_path,
        body,
        withs="with CUDA.Shared_Memory;",
        declarations="""
           subtype Text is String (1 .. 32 * 1024);
           package Tile is new CUDA.Shared_Memory (Text);""",
        launch="1, 2",
        before=attempts,
        after="""
           Launch (16 * 1024);
           Launch (16 * 1024 + 1);
           Allow (64 * 1024 + 1);
           Allow (64 * 1024);
           Launch (64 * 1024);
           Launch (64 * 1024 + 1);""",
    )
    add_clauses(
        tmp_path / "main.adb",
        "with Ada.Exceptions, Ada.Text_IO, CUDA.Driver_Types, CUDA.Stddef, Interfaces.C;"
        " use Ada.Exceptions, Ada.Text_IO, CUDA.Driver_Types; use type Interfaces.C.int;",
    )
    assert simulate(tmp_path).stdout.splitlines() == [
        "launched",
        "cudaLaunchKernel: cudaErrorInvalidValue (code 1)",
        "cudaFuncSetAttribute: cudaErrorInvalidValue (code 1)",
        "allowed",
        "launched",
        "cudaLaunchKernel: cudaErrorInvalidValue (code 1)",
    ]


def test_a_destroyed_stream_is_rejected(tmp_path):
    program(
        tmp_path,
        "null;",
        before="Stream : constant CUDA.Driver_Types.Stream_T := Stream_Create;",
        after="Stream_Destroy (Stream); pragma CUDA_Execute (Run, 1, 1, 0, Stream);",
    )
    add_clauses(tmp_path / "main.adb", "with CUDA.Driver_Types;")
    assert last_line(simulate(tmp_path, status=1).stderr) == unhandled(
        "cudaErrorInvalidResourceHandle", "cudaLaunchKernel: cudaErrorInvalidResourceHandle (code 400)"
    )


def test_a_kernel_may_have_many_parameters(tmp_path):
    numbers = range(1, 71)
    names = [f"P{number}" for number in numbers]
    sum_of_all = " + ".join(names)
    program(
        tmp_path,
        f'Put_Line ("sum ", {sum_of_all});',
        params=", ".join(names) + " : Integer",
        arguments=", ".join(str(number) for number in numbers),
    )
    assert simulate(tmp_path).stdout == f"sum {sum(numbers)}\n"


def test_a_reset_does_not_undo_a_failure_any_more_than_on_a_gpu(tmp_path):
    attempt = """
       procedure Attempt (Divisor : Integer) is
       begin
          pragma CUDA_Execute (Run (Divisor), 1, 1);
          Device_Synchronize;
          Put_Line ("ran");
       exception
          when E : others => Put_Line (Exception_Name (E));
       end Attempt;"""
    program(
        tmp_path,
        "pragma Assert (6 / Divisor > 0);",
        params="Divisor : Integer",
        arguments="1",
        before=attempt,
        after="Attempt (0); Attempt (1); Device_Reset; Attempt (1);",
    )
    add_clauses(tmp_path / "main.adb", "with Ada.Exceptions, Ada.Text_IO; use Ada.Exceptions, Ada.Text_IO;")
    assert simulate(tmp_path).stdout.split() == [
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORASSERT",
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORASSERT",
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORDEVICESUNAVAILABLE",
    ]


def test_a_graph_gets_memory_with_old_contents_and_cannot_copy_what_is_freed(tmp_path):
    capture = """
       Value  : aliased Integer := 0 with Volatile;
       Memory : constant System.Address := Malloc (4);
       procedure Work (Stream : Stream_T) is
          Scratch : constant System.Address := Malloc_Async (4, Stream);
       begin
          Memcpy_Async (Value'Address, Scratch, 4, Memcpy_Device_To_Host, Stream);
          Memcpy_Async (Scratch, Memory, 4, Memcpy_Device_To_Device, Stream);
          Free_Async (Scratch, Stream);
       end Work;
       Steps : constant CUDA.Graphs.Graph := CUDA.Graphs.Capture (Work'Access);"""
    launches = """
       for Round in 1 .. 2 loop
          Steps.Launch;
          Ada.Text_IO.Put_Line (Boolean'Image (Value = 0));
       end loop;
       Free (Memory);
       Steps.Launch;
       Device_Synchronize;"""
    program(tmp_path, "null;", before=capture, after=launches)
    clauses = "with Ada.Text_IO, CUDA.Driver_Types, CUDA.Graphs, System; use CUDA.Driver_Types;"
    add_clauses(tmp_path / "main.adb", clauses)
    done = simulate(tmp_path, status=1)
    assert done.stdout.split() == ["FALSE", "FALSE"]
    assert last_lines(done.stderr, 2) == [
        "a graph copies memory that has been freed since the capture.",
        ILLEGAL_ADDRESS,
    ]


def test_finalization_neither_raises_a_failure_nor_hides_it(tmp_path):
    program(tmp_path, "raise Program_Error;")
    main = """
       with CUDA.Device_Arrays, CUDA.Driver_Types, CUDA.Events, CUDA.Graphs, CUDA.Streams, K;
       procedure Main is
          procedure Work (Stream : CUDA.Driver_Types.Stream_T) is
          begin
             pragma CUDA_Execute (K.Run, 1, 1, 0, Stream);
          end Work;
          package Texts is new CUDA.Device_Arrays (Positive, Character, String);
          Text  : constant Texts.Device_Array := Texts.To_Device ("text");
          Queue : CUDA.Streams.Stream;
          Done  : CUDA.Events.Event;
          Steps : constant CUDA.Graphs.Graph := CUDA.Graphs.Capture (Work'Access);
       begin
          Steps.Launch (Queue.Handle);
       end Main;"""
    write(tmp_path, {"main.adb": main})
    errors = simulate(tmp_path, status=1).stderr
    assert last_line(errors) == "a kernel failed, and no call of the program noticed: cudaErrorAssert"
