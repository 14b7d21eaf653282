"""What the simulator reports where a GPU would hang or fail, and the safe memory on top of it."""

import pytest
from helpers import bindgen, refusal, write
from one_kernel import program

REPORTED = {
    "early return": ({"body": "if Global_Index = 3 then return; end if;\nSync_Threads;"}, "k.adb:5: not all threads reach this barrier: block: [0,0,0], thread: [3,0,0] has ended"),
    "two barriers": ({"body": "if Global_Index < 40 then Sync_Threads;\nelse Sync_Threads; end if;"}, "thread: [40,0,0] waits at k.adb:5"),
    "early return while one polls": ({"declarations": "Flag : Boolean := False with Atomic;", "body": "if Global_Index = 3 then return; end if; while Global_Index = 1 and not Flag loop null; end loop;\nSync_Threads; Flag := True;"}, "k.adb:5: not all threads reach this barrier: block: [0,0,0], thread: [3,0,0] has ended"),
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


def simulate(folder, **options):
    return bindgen("run", "--simulate", folder, timeout=120, **options)


def with_clauses(folder, file_name, clauses):
    """Puts clauses before a unit, on its first line, so that no line number changes."""
    path = folder / file_name
    path.write_text(f"{clauses} {path.read_text()}")


ACCESSES = {
    "misaligned": ("Memory + 2", "", "k.adb:4: a kernel used a misaligned address in block: [0,0,0]", "MISALIGNED"),
    "past the end": ("Memory + 16", "", "It is beyond the end of an allocation", "ILLEGAL"),
    "freed": ("Memory", "Free (Memory);", "It has been freed", "ILLEGAL"),
    "null": ("System.Null_Address", "", "The pointer is null", "ILLEGAL"),
    "host": ("Memory'Address", "", "k.adb:4: a kernel used memory that a GPU cannot reach", "ILLEGAL"),
}  # fmt: skip


@pytest.mark.parametrize(("address", "first", "report", "error"), ACCESSES.values(), ids=ACCESSES)
def test_reports_a_bad_access(tmp_path, address, first, report, error):
    program(
        tmp_path,
        "declare X : Integer with Import, Address => Where; begin X := 1; end;",
        params="Where : System.Address",
    )
    with_clauses(tmp_path, "k.ads", "with System;")
    main = f"""with K, System.Storage_Elements, CUDA.Runtime_Api; use System.Storage_Elements, CUDA.Runtime_Api;
    procedure Main is
       Memory : aliased constant System.Address := Malloc (16);
       Where  : constant System.Address := {address};
    begin
       {first}
       pragma CUDA_Execute (K.Run (Where), 1, 1);
       Device_Synchronize;
    end Main;"""
    write(tmp_path, {"main.adb": main})

    # Without checks, since Ada's own would find the misaligned address first.
    errors = refusal("run", "--simulate", "--no-checks", tmp_path, status=1, timeout=120)
    assert report in errors
    assert error in errors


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
    program(
        tmp_path,
        "Tile.Data (Global_Index + 1) := 'x'; Sync_Threads; pragma Assert (Tile.Data (2 - Global_Index) = 'x');",
        withs="with CUDA.Shared_Memory;",
        declarations="subtype Text is String (1 .. 32 * 1024); package Tile is new CUDA.Shared_Memory (Text);",
        launch="1, 2",
        before=attempts,
        after="""Launch (16 * 1024); Launch (16 * 1024 + 1);
           Allow (64 * 1024 + 1); Allow (64 * 1024);
           Launch (64 * 1024); Launch (64 * 1024 + 1);""",
    )
    with_clauses(
        tmp_path,
        "main.adb",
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
    with_clauses(tmp_path, "main.adb", "with CUDA.Driver_Types;")
    assert "cudaLaunchKernel: cudaErrorInvalidResourceHandle" in simulate(tmp_path, status=1).stderr


GRIDS = {"one warp": (1, 32), "several warps": (1, 96), "several blocks": (5, 64)}


@pytest.mark.parametrize("aspect", ["Volatile", "Atomic"])
@pytest.mark.parametrize(("blocks", "threads"), GRIDS.values(), ids=GRIDS)
def test_a_thread_that_waits_lets_later_ones_run(tmp_path, aspect, blocks, threads):
    """Each thread waits for the next, and then finds its block's shared memory as it was left."""
    body = """declare
          Thread  : constant Natural := Natural (Thread_Idx.X);
          Dynamic : Numbers with Import, Address => Dynamic_Shared_Address;
       begin
          Static.Data (Thread) := Global_Index;
          Dynamic (Thread) := -Global_Index;
          Sync_Threads;
          while Finished /= Global_Size - 1 - Global_Index loop
             null;
          end loop;
          Finished := Finished + 1;
          Sync_Threads;
          pragma Assert (Static.Data (Thread) = Global_Index and Dynamic (Thread) = -Global_Index);
          if Global_Index = 0 then
             Put_Line ("finished ", Finished);
          end if;
       end;"""
    program(
        tmp_path,
        body,
        withs="with CUDA.Shared_Memory;",
        declarations=f"""Finished : Integer := 0 with {aspect};
           type Numbers is array (0 .. {threads - 1}) of Integer;
           package Static is new CUDA.Shared_Memory (Numbers);""",
        launch=f"{blocks}, {threads}, {4 * threads}",
    )
    assert simulate(tmp_path).stdout.split() == ["finished", str(blocks * threads)]


@pytest.mark.parametrize(("blocks", "threads"), GRIDS.values(), ids=GRIDS)
def test_a_spin_lock_and_a_barrier_for_the_grid(tmp_path, blocks, threads):
    """The lock is held for so long that its holder has to give way."""
    body = """declare
          Seen, Unused : Integer;
       begin
          while Atomic_CAS (Lock'Access, 0, 1) /= 0 loop
             null;
          end loop;
          Seen := Count;
          for Pause in 1 .. 200 loop
             Unused := Atomic_Add (Arrived'Access, 0);
          end loop;
          Count := Seen + 1;
          Unused := Atomic_Exch (Lock'Access, 0);

          Unused := Atomic_Add (Arrived'Access, 1);
          while Atomic_Add (Arrived'Access, 0) < Global_Size loop
             null;
          end loop;
          if Global_Index = 0 then
             Put_Line ("counted ", Count);
          end if;
       end;"""
    program(
        tmp_path,
        body,
        withs="with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;",
        declarations="Lock, Arrived : aliased Integer := 0; Count : Integer := 0 with Volatile;",
        launch=f"{blocks}, {threads}",
    )
    assert simulate(tmp_path).stdout.split() == ["counted", str(blocks * threads)]


def test_a_warp_operation_waits_for_a_lane_that_polls(tmp_path):
    body = """if Global_Index = 1 then
          while not Flag loop
             null;
          end loop;
       elsif Global_Index = 63 then
          Flag := True;
       end if;
       if Ballot (True) /= Full_Warp or else Sync_Threads_Count (True) /= 64 then
          raise Program_Error;
       end if;"""
    program(
        tmp_path,
        body,
        withs="with Interfaces; use type Interfaces.Unsigned_32;",
        declarations="Flag : Boolean := False with Atomic;",
        launch="1, 64",
    )
    simulate(tmp_path)


def test_a_kernel_may_have_many_parameters(tmp_path):
    numbers = range(1, 71)
    names = [f"P{number}" for number in numbers]
    program(
        tmp_path,
        f'Put_Line ("sum ", {" + ".join(names)});',
        params=f"{', '.join(names)} : Integer",
        arguments=", ".join(str(number) for number in numbers),
    )
    assert simulate(tmp_path).stdout.split() == ["sum", str(sum(numbers))]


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


# How to declare Index, and the ranges to try. Each range but the first is null.
INDEX_TYPES = {
    "Plain": ("subtype Index is Natural;", ["3, 9", "0, -1"]),
    "Sized": ("type Index is range 0 .. 255 with Size => 8;", ["120, 255", "0, -1", "9, 3"]),
    "Sized_16": ("type Index is range 0 .. 65_535 with Size => 16;", ["65_530, 65_535", "0, -1"]),
    "Widened": ("type Index is range 0 .. 100 with Size => 64;", ["3, 9", "0, -1"]),
    "Aligned": ("type Index is range 0 .. 100 with Alignment => 8;", ["3, 9", "0, -1"]),
    "Signed_8": ("type Index is range -128 .. 127;", ["-128, -120", "0, -1"]),
    "Derived": ("type Index is new Integer range 0 .. 100 with Size => 8;", ["3, 9", "0, -1"]),
    "Narrow": ("subtype Index is Long_Long_Integer range 1 .. 100;", ["3, 9", "1, -2**40"]),
    "Narrowed": ("subtype Index is Integer range 1 .. 100 with Object_Size => 8;", ["3, 9", "1, -1"]),
    "Biased": ("type Index is range 1000 .. 1255 with Size => 8;", ["1003, 1200", "1000, 999"]),
    "Long": ("type Index is range -2**63 .. 2**63 - 1;", ["2**40, 2**40 + 5", "0, -1"]),
    "Longest": ("type Index is range -2**100 .. 2**100;", ["2**80, 2**80 + 5", "0, -2**90"]),
    "Modular_8": ("type Index is mod 2**8;", ["250, 255", "1, 0"]),
    "Modular_64": ("type Index is mod 2**64;", ["2**63 - 2, 2**63 + 2", "1, 0"]),
    "Enumerated": ("type Index is (A, B, C, D);", ["B, D", "B, A"]),
    "Enumerated_32": ("type Index is (A, B, C, D) with Size => 32;", ["B, D", "B, A"]),
    "Coded": ("type Index is (A, B, C, D); for Index use (-5, 7, 300, 301);", ["A, C", "B, A"]),
    "Truth": ("subtype Index is Boolean;", ["False, True", "True, False"]),
    "Letter": ("subtype Index is Character;", ["'a', Character'Last", "'b', 'a'"]),
}

INDEXED_SPEC = """package {name} is
   {declaration}
   type Vector is array (Index range <>) of Integer;
   type Vector_Access is access all Vector;
   procedure Fill (V : Vector_Access; First, Last : Index'Base) with CUDA_Global;
end {name};
"""

INDEXED_BODY = """package body {name} is
   procedure Fill (V : Vector_Access; First, Last : Index'Base) is
   begin
      pragma Assert (if First <= Last then V'First = First and V'Last = Last else V'Length = 0);
      for I in V'Range loop
         V (I) := 7;
      end loop;
   end Fill;
end {name};
"""

INDEXED_TRIAL = """declare
   use {name};
   package Vectors is new CUDA.Device_Arrays (Index, Integer, Vector);
   function View is new Vectors.View (Vector_Access);
   procedure Try (First, Last : Index'Base) is
      Item : constant Vectors.Device_Array := Vectors.Allocate (First, Last);
   begin
      pragma CUDA_Execute (Fill (View (Item), First, Last), 1, 1);
      pragma Assert (Item.To_Host'Length = Item.Length, "{name}");
      pragma Assert (for all Element of Item.To_Host => Element = 7);
   end Try;
   Empty : Vectors.Device_Array;
begin
   pragma Assert (Empty.To_Host'Length = 0, "{name}");
   {tries}
end;
"""


def test_a_view_has_the_bounds_of_any_index_type(tmp_path):
    files = {}
    trials = ""
    for name, (declaration, ranges) in INDEX_TYPES.items():
        files[f"{name.lower()}.ads"] = INDEXED_SPEC.format(name=name, declaration=declaration)
        files[f"{name.lower()}.adb"] = INDEXED_BODY.format(name=name)
        tries = " ".join(f"Try ({bounds});" for bounds in ranges)
        trials += INDEXED_TRIAL.format(name=name, tries=tries)
    units = ", ".join(INDEX_TYPES)
    files["main.adb"] = f"with CUDA.Device_Arrays, {units};\nprocedure Main is begin\n{trials}end Main;\n"
    assert simulate(write(tmp_path, files)).stdout == ""


def test_a_reset_does_not_undo_a_failure_any_more_than_on_a_gpu(tmp_path):
    attempt = """procedure Attempt (Divisor : Integer) is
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
    with_clauses(tmp_path, "main.adb", "with Ada.Exceptions, Ada.Text_IO; use Ada.Exceptions, Ada.Text_IO;")
    assert simulate(tmp_path).stdout.split() == [
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORASSERT",
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORASSERT",
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORDEVICESUNAVAILABLE",
    ]
