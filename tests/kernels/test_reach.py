"""Only what kernels reach is on the device: generic kernels, and the variables that exist on both sides."""

import pytest
from build_messages import fits, place_of, warnings_in
from helpers import bindgen, error_in, error_of, run, write
from one_kernel import program
from sampling import commands_in_turn
from source_edits import add_clauses, replace_in

GENERICS = {
    "scaling.ads": """
       generic
          By : Integer;
       package Scaling is
          procedure Print (Value : Integer);
       end Scaling;""",
    "scaling.adb": """
       with CUDA.Device, CUDA.Runtime_Api;
       package body Scaling is
          procedure Kernel (Value : Integer);
          pragma Machine_Attribute (Kernel, "cuda_global");

          procedure Kernel (Value : Integer) is
          begin
             CUDA.Device.Put_Line ("scaled ", Value * By);
          end Kernel;

          procedure Print (Value : Integer) is
          begin
             pragma CUDA_Execute (Kernel (Value), 1, 1);
             CUDA.Runtime_Api.Device_Synchronize;
          end Print;
       end Scaling;""",
    "shift.ads": """
       generic
          By : Integer;
       procedure Shift (Value : Integer);""",
    "shift.adb": """
       with CUDA.Device;
       procedure Shift (Value : Integer) is
       begin
          CUDA.Device.Put_Line ("shifted ", Value + By);
       end Shift;""",
    "tripling.ads": """
       with Scaling;
       package Tripling is new Scaling (3);""",
    "instances.ads": """
       with Scaling, Shift;
       package Instances is
          package Doubling is new Scaling (2);
          procedure Step is new Shift (1);
          pragma Machine_Attribute (Step, "cuda_global");
       end Instances;""",
    "main.adb": """
       with CUDA.Runtime_Api, Instances, Tripling;
       procedure Main is
       begin
          Instances.Doubling.Print (7);
          Tripling.Print (7);
          pragma CUDA_Execute (Instances.Step (7), 1, 1);
          CUDA.Runtime_Api.Device_Synchronize;
       end Main;""",
}


@commands_in_turn(1)
def test_each_instance_has_its_own_kernel(tmp_path, command):
    write(tmp_path, GENERICS)
    run(*command, "build", tmp_path)
    printed = run(*command, "run", "--simulate", tmp_path).stdout
    assert printed.splitlines() == ["scaled 14", "scaled 21", "shifted 8"]


def expect_the_form_that_works(command, folder):
    assert fits(
        error_in(run(*command, "build", folder, status=1).stderr),
        f"the build for the host failed:\n...{place_of(folder, 'CUDA_Global')}:...\n"
        "GNAT allows CUDA_Global neither in a generic nor on a renaming or an instance. "
        "After the declaration of the procedure or the instance, write instead: "
        'pragma Machine_Attribute (NAME, "cuda_global");',
    )


@commands_in_turn(0)
def test_the_aspect_in_a_generic_gets_the_form_that_works(tmp_path, command):
    body = write(tmp_path, GENERICS) / "scaling.adb"
    replace_in(body, 'pragma Machine_Attribute (Kernel, "cuda_global");', "")
    replace_in(body, "Kernel (Value : Integer);", "Kernel (Value : Integer) with CUDA_Global;")
    expect_the_form_that_works(command, tmp_path)


@commands_in_turn(1)
def test_the_aspect_on_a_renaming_gets_the_form_that_works(tmp_path, command):
    replace_in(
        write(tmp_path, GENERICS) / "instances.ads",
        'pragma Machine_Attribute (Step, "cuda_global");',
        "procedure Other (Value : Integer) renames Step with CUDA_Global;",
    )
    expect_the_form_that_works(command, tmp_path)


def warning_of(variable):
    """For the statement that the main runs after its launch."""
    return (
        f"main.adb:4: warning: this sets the host's {variable}, and kernels have a copy of their own. "
        "Pass the value as a parameter, or use CUDA.Constant_Memory."
    )


@commands_in_turn(0)
@pytest.mark.parametrize(
    ("statement", "warnings"),
    [
        pytest.param("Gain := 2;", [warning_of("K.Gain")], id="whole"),
        pytest.param("Table (1) := 2;", [warning_of("K.Table")], id="component"),
        pytest.param("Set (Gain);", [warning_of("K.Gain")], id="out parameter"),
        pytest.param("Unused := 2;", [], id="the host's own"),
        pytest.param("pragma Assert (Gain = 1);", [], id="reading"),
    ],
)
def test_the_host_is_warned_where_it_sets_a_variable_of_the_kernels(tmp_path, command, statement, warnings):
    program(
        tmp_path,
        'Put_Line ("", Gain + Table (Global_Index));',
        spec="""
            Gain, Unused : Integer := 1;
            Table        : array (0 .. 3) of Integer := (others => 0);""",
        before="procedure Set (Item : out Integer) is begin Item := 2; end;",
        after=statement,
    )
    assert warnings_in(run(*command, "build", cwd=tmp_path).stderr) == warnings


def test_a_variable_that_no_kernel_reads_is_not_on_the_device(tmp_path):
    spec = """
        Small : Integer := 7;
        Large : String (1 .. 2**26) := (others => 'x');"""
    program(tmp_path, 'Put_Line ("", Small);', spec=spec)
    bindgen("build", tmp_path, "--keep-ptx")
    ptx = (tmp_path / "main.ptx").read_text()
    assert "k__small" in ptx
    assert "large" not in ptx


def elaborating(statements):
    """Declarations that run these statements as K's body is elaborated."""
    return f"""
        package Setting is end;
        package body Setting is
        begin
           {statements}
        end Setting;"""


NO_ARGUMENT_COUNT = "Ada.Command_Line.Argument_Count exists only on the host, so device code cannot use it."


def test_a_variable_that_only_the_host_can_set_is_refused_to_kernels(tmp_path):
    program(
        tmp_path,
        'Put_Line ("", Count);',
        withs="with Ada.Command_Line;",
        declarations="Count : Integer := 0;" + elaborating("Count := Ada.Command_Line.Argument_Count;"),
    )
    assert error_of("build", cwd=tmp_path, status=1) == (
        f"{place_of(tmp_path, 'Argument_Count')}: {NO_ARGUMENT_COUNT} "
        "It is reached from the elaboration of K.Count, which kernels use."
    )


def test_an_array_that_a_host_only_procedure_fills_is_refused_to_kernels(tmp_path):
    declarations = """
        type Row is array (Natural range <>) of Integer;
        Table : Row (0 .. 2) := (others => 0);

        procedure Fill (Item : out Row) is
        begin
           Item := (others => 4);
           Ada.Text_IO.New_Line;
        end Fill;"""
    program(
        tmp_path,
        'Put_Line ("", Table (Global_Index));',
        withs="with Ada.Text_IO;",
        declarations=declarations + elaborating("Fill (Table);"),
    )
    assert error_of("build", cwd=tmp_path, status=1) == (
        f"{place_of(tmp_path, 'New_Line')}: Text_IO cannot run on the device. Use CUDA.Device.Put_Line. "
        "It is reached from the elaboration of K.Table, which kernels use."
    )


COUNTER = """
    Count : Integer := 0;

    procedure Advance is
    begin
       Count := Count + 1;
    end Advance;"""


@commands_in_turn(1)
@pytest.mark.parametrize(
    ("statement", "warnings"),
    [
        pytest.param("Advance;", [warning_of("K.Count")], id="a part of it"),
        pytest.param("Advance_Twice;", [warning_of("K.Count")], id="all of it"),
        pytest.param("null;", [], id="nothing"),
    ],
)
def test_the_host_is_warned_where_it_repeats_what_the_elaboration_did(tmp_path, command, statement, warnings):
    advance_twice = """
        procedure Advance_Twice is
        begin
           Advance;
           Advance;
        end Advance_Twice;"""
    program(
        tmp_path,
        'Put_Line ("", Count);',
        spec="procedure Advance; procedure Advance_Twice;",
        declarations=COUNTER + advance_twice + elaborating("Advance_Twice;"),
        after=statement,
    )
    assert warnings_in(run(*command, "build", "--simulate", cwd=tmp_path).stderr) == warnings


def test_what_an_inlined_part_of_a_kernel_sets_draws_no_warning(tmp_path):
    program(tmp_path, 'Advance; Put_Line ("", Count);', declarations=COUNTER)
    assert warnings_in(bindgen("build", "--simulate", tmp_path).stderr) == []


BESIDE_THE_HOST = {
    "k.ads": """
       package K is
          procedure Run with CUDA_Global;
       end K;""",
    "k.adb": """
       with Ada.Finalization, Ada.Text_IO, CUDA.Device, CUDA.Device_Arrays;
       package body K is
          package Types is
             type Counted is interface;
             function Count (Item : Counted) return Integer is abstract;
             type Stepped is interface and Counted;
             type Counter is new Ada.Finalization.Controlled and Stepped with record
                Value : Integer := 1;
             end record;
             overriding function Count (Item : Counter) return Integer is (Item.Value);
          end Types;
          use Types;

          type Row is array (Positive range <>) of Integer;
          type Row_Access is access Row;
          package Rows is new CUDA.Device_Arrays (Positive, Integer, Row);
          function Length return Positive is (30) with No_Inline;
          function Counted_By (Item : Counted'Class) return Integer is (Item.Count);
          function Counted_Again (Item : Stepped'Class) return Integer is (Counted'Class (Item).Count);

          function Logged return Integer is
          begin
             Ada.Text_IO.Put_Line ("logged");
             return 5;
          end Logged;

          Shared_Counter : Counter;
          Table          : Row (1 .. Length) := (others => 20);
          On_Heap        : Row_Access := new Row'(100, 200);

          Buffer       : Rows.Device_Array := Rows.Allocate (1, 4);
          Host_Counter : Counter;
          Host_Table   : Row := Table;

          procedure Run is
          begin
             CUDA.Device.Put_Line ("sum ", Counted_By (Shared_Counter) + Table (30) + On_Heap (1));
          end Run;
       begin
          Shared_Counter.Value := Counted_Again (Shared_Counter) + 2;
          On_Heap (1) := 400;
          Host_Counter.Value := Logged;
          Host_Table (1) := Logged + Shared_Counter.Value;
          Ada.Text_IO.Put_Line ("first" & On_Heap (1)'Image);
       end K;""",
    "main.adb": """
       with CUDA.Runtime_Api, K;
       procedure Main is
       begin
          pragma CUDA_Execute (K.Run, 1, 1);
          CUDA.Runtime_Api.Device_Synchronize;
       end Main;""",
}


@commands_in_turn(0)
def test_the_host_may_share_types_with_the_kernels_and_read_their_variables(tmp_path, command):
    printed = run(*command, "run", "--simulate", write(tmp_path, BESIDE_THE_HOST)).stdout
    assert printed.splitlines() == ["logged", "logged", "first 400", "sum 423"]


# Each of four variables gets one digit of 4321, in a way of its own.
INDIRECT_SETTINGS = """
   First : Integer := 0;
   procedure Set_First is
   begin
      First := 1;
   end Set_First;
   Hook : access procedure;

   Other        : aliased Integer := 0;
   Number, Next : Integer_Address;

   type Pointer is access all Integer;
   Third : aliased Integer := 0;
   Bits  : Long_Integer;
   function To_Bits is new Ada.Unchecked_Conversion (Pointer, Long_Integer);
   function To_Pointer is new Ada.Unchecked_Conversion (Long_Integer, Pointer);

   type Handle is new System.Address;
   Fourth : aliased Integer := 0;
   Held   : Handle;

   package Setting is end;
   package body Setting is
   begin
      Hook := Set_First'Access;
      Hook.all;

      Number := To_Integer (Other'Address);
      Next := Number + 4;
      declare
         Laid_Over : Integer with Import, Address => To_Address (Next - 4);
      begin
         Laid_Over := 20;
      end;

      Bits := To_Bits (Third'Access);
      To_Pointer (Bits).all := 300;

      Held := Handle (Fourth'Address);
      declare
         Laid_Over : Integer with Import, Address => System.Address (Held);
      begin
         Laid_Over := 4000;
      end;
   end Setting;"""


@commands_in_turn(1)
def test_what_is_set_through_a_stored_subprogram_or_a_number_reaches_the_device(tmp_path, command):
    program(
        tmp_path,
        'Put_Line ("", First + Other + Third + Fourth);',
        withs="with Ada.Unchecked_Conversion, System.Storage_Elements; use System.Storage_Elements;",
        declarations=INDIRECT_SETTINGS,
    )
    assert run(*command, "run", "--simulate", tmp_path).stdout == "4321\n"


# GNAT 14 finalizes the Reference at a dangling address, on the host too. Without tampering checks it is unused.
RENAMING = """
   pragma Suppress (Tampering_Check);
   package Lists is new Ada.Containers.Bounded_Vectors (Positive, Integer);
   List : Lists.Vector := Lists.To_Vector (1, 2);
   First : Integer renames List.Reference (1).Element.all;"""


def setting_a_renaming(folder, value):
    return program(
        folder,
        'Put_Line ("", List.Element (1));',
        withs="with Ada.Command_Line, Ada.Containers.Bounded_Vectors;",
        declarations=RENAMING + elaborating(f"First := {value};"),
    )


@commands_in_turn(0)
def test_what_is_set_through_a_renaming_reaches_the_device_or_is_refused(tmp_path, command):
    assert run(*command, "run", "--simulate", setting_a_renaming(tmp_path, "8")).stdout == "8\n"

    setting_a_renaming(tmp_path, "Ada.Command_Line.Argument_Count")
    assert error_in(run(*command, "build", "--simulate", cwd=tmp_path, status=1).stderr) == (
        f"{place_of(tmp_path, 'Argument_Count')}: {NO_ARGUMENT_COUNT} "
        "It is reached from the elaboration of a variable that kernels use."
    )


TWO_USERS_OF_A_COUNTER = {
    "ids.ads": """
       package Ids is
          function Next return Integer;
       end Ids;""",
    "ids.adb": """
       package body Ids is
          Last : Integer := 0;

          function Next return Integer is
          begin
             Last := Last + 1;
             return Last;
          end Next;
       end Ids;""",
    "first.ads": """
       with Ids;
       package First is
          Id : constant Integer := Ids.Next;
       end First;""",
    "second.ads": """
       with Ids;
       package Second is
          Id : constant Integer := Ids.Next;
       end Second;""",
}


def test_an_elaboration_that_the_device_misses_is_warned_of(tmp_path):
    write(tmp_path, TWO_USERS_OF_A_COUNTER)
    program(tmp_path, 'Put_Line ("", Second.Id);', withs="with Second;")
    add_clauses(tmp_path / "main.adb", "with First;")
    place = place_of(tmp_path, "Ids.Next", files="first.ads")
    assert warnings_in(bindgen("build", "--simulate", cwd=tmp_path).stderr) == [
        f"{place}: warning: this sets Ids.Last as the host elaborates. The device elaborates from its own copy, "
        "and without this unit. Name the unit in a with clause of a package that has kernels."
    ]

    program(tmp_path, 'Put_Line ("", First.Id + Second.Id);', withs="with First, Second;")
    done = bindgen("run", "--simulate", cwd=tmp_path)
    assert done.stdout == "3\n"
    assert "warning" not in done.stderr
