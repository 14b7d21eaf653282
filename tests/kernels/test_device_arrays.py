"""CUDA.Device_Arrays, in the simulator."""

import pytest
from bundle import RELEASED_SNAPSHOT
from helpers import CUDA_13, bindgen, run, write
from sampling import sampled


def test_a_device_array_frees_itself_and_checks_lengths(tmp_path):
    source = """
    with CUDA.Device_Arrays;
    with CUDA.Driver_Types; use CUDA.Driver_Types;
    with CUDA.Runtime_Api; use CUDA.Runtime_Api;
    with System;
    procedure Main is
       package Texts is new CUDA.Device_Arrays (Positive, Character, String);
       Where : System.Address;
       Empty : Texts.Device_Array;
    begin
       pragma Assert (Empty.Length = 0);
       pragma Assert (Texts.To_Device ("").To_Host = "");
       declare
          Text : Texts.Device_Array := Texts.To_Device ((5 => 'a', 6 => 'b'));
       begin
          Where := Text.Data;
          pragma Assert (Text.To_Host = "ab");
          pragma Assert (Text.First = 5);
          pragma Assert (Pointer_Get_Attributes (Where).C_Type = Memory_Type_Device);
          Text.Copy_From ("abc");
          raise Program_Error;
       end;
    exception
       when Constraint_Error =>
          pragma Assert (Pointer_Get_Attributes (Where).C_Type = Memory_Type_Unregistered);
    end Main;"""
    assert bindgen("run", "--simulate", write(tmp_path, {"main.adb": source})).stdout == ""


def test_an_instance_calls_nothing_of_the_tasking_library(tmp_path):
    """Else every program with one would start GNAT's tasking."""
    spec = "with CUDA.Device_Arrays; package Texts is new CUDA.Device_Arrays (Positive, Character, String);"
    write(tmp_path, {"texts.ads": spec})
    run("gcc", "-S", f"-I{CUDA_13}/ada/host", f"-I{CUDA_13}/ada/thin", "texts.ads", cwd=tmp_path)
    code = (tmp_path / "texts.s").read_text()
    assert "texts__sliced" in code
    assert "system__tasking" not in code


EXTENSION = """
    with CUDA.Device_Arrays;
    package Labels is
       package Texts is new CUDA.Device_Arrays (Positive, Character, String);
       type Labelled is new Texts.Device_Array with record
          Label : Integer;
       end record;
       overriding function Allocate (First : Positive; Last : Positive'Base) return Labelled
       is (raise Program_Error);
       overriding function To_Device (Source : String) return Labelled is (raise Program_Error);
       not overriding procedure Finalize (Item : in out Labelled) is null;

       Length : constant Long_Long_Integer := Texts.To_Device ("text").Length;
    end Labels;"""


@pytest.mark.parametrize("folder", [RELEASED_SNAPSHOT, CUDA_13], ids=["released", "today"])
def test_an_extension_overrides_what_it_had_to_in_the_first_release(tmp_path, folder):
    write(tmp_path, {"labels.ads": EXTENSION})
    run("gcc", "-c", f"-I{folder}/ada/host", f"-I{folder}/ada/thin", "labels.ads", cwd=tmp_path)
    assert (tmp_path / "labels.o").is_file()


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

INDEXED_MAIN = """with CUDA.Device_Arrays, {units};
procedure Main is
begin
{trials}
end Main;
"""


def test_a_view_has_the_bounds_of_any_index_type(tmp_path):
    in_ci = ["Sized", "Narrowed", "Biased", "Longest", "Modular_64", "Coded"]
    index_types = sampled(INDEX_TYPES, in_ci)
    files = {}
    trials = ""
    for name, (declaration, ranges) in index_types.items():
        files[f"{name.lower()}.ads"] = INDEXED_SPEC.format(name=name, declaration=declaration)
        files[f"{name.lower()}.adb"] = INDEXED_BODY.format(name=name)
        tries = " ".join(f"Try ({bounds});" for bounds in ranges)
        trials += INDEXED_TRIAL.format(name=name, tries=tries)
    units = ", ".join(index_types)
    files["main.adb"] = INDEXED_MAIN.format(units=units, trials=trials)
    assert bindgen("run", "--simulate", write(tmp_path, files), timeout=120).stdout == ""
