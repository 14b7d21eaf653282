--  Checks that have been moved or deferred fail where Ada's would, and nowhere else.

with Ada.Numerics;
with Ada.Unchecked_Conversion;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Interfaces; use Interfaces;
with Kernels; use Kernels;

procedure Main is
   procedure Test_Meeting is
      Readers : constant := 19;
      Items   : constant Numbers := new Integers'(1 .. Readers - 1 + Rounds => 100);
      Sums    : constant Numbers := new Integers'(-Threads .. Threads - 1 => 0);
   begin
      Sums (-Readers .. -1) := (others => 1);
      Sums (0 .. Threads - 1) := (others => Rounds);
      pragma CUDA_Execute (Meet (Items, Sums), 1, Threads);
      Device_Synchronize;
      for Own in 0 .. Threads - 1 loop
         declare
            Neighbour : constant Natural := Natural (Unsigned_32 (Own) xor 1);
            Has_Read  : constant Boolean := Threads - 1 - Neighbour < Readers;
         begin
            Expect (Sums (Own) = (if Has_Read then 100 * Rounds else Rounds * (Rounds + 1) / 2),
                    "the sum of thread" & Own'Image);
         end;
      end loop;
   end Test_Meeting;

   procedure Test_Gathering (Bad_Left, Bad_Right : Positive) is
      Items  : constant Numbers := new Integers'(1 .. 4 => 1);
      Left   : constant Numbers := new Integers'(1 .. 40 => 2);
      Right  : constant Numbers := new Integers'(1 .. 40 => 3);
      Result : constant Numbers := new Integers'(1 .. 3 => -1);
      Line   : constant Positive := (if Bad_Left <= Bad_Right then Left_Line else Right_Line);
   begin
      Left (Bad_Left) := Integer'Last;
      Right (Bad_Right) := 0;
      pragma CUDA_Execute (Gather (Items, Left, Right, Result), 1, 1);
      Device_Synchronize;
      Expect (Result.all = (Positive'Min (Bad_Left, Bad_Right) - 1, Line, -1),
              "the first of the failures at" & Bad_Left'Image & " and" & Bad_Right'Image);
   end Test_Gathering;

   procedure Test_Range (First : Integer; From_Table, Raises : Boolean) is
      Result : constant Numbers := new Integers'(1 .. 2 => 0);
   begin
      pragma CUDA_Execute (Loop_From (First, From_Table, Result), 1, 1);
      Device_Synchronize;
      Expect (Result.all = (Boolean'Pos (Raises), 0), "the range from" & First'Image);
   end Test_Range;

   procedure Test_Slice is
      Result : constant Numbers := new Integers'(1 .. 4 => 0);
   begin
      pragma CUDA_Execute (Fill_Slice (2, Integer'Last, Result), 1, 1);
      Device_Synchronize;
      Expect (Result.all = (1, 0, 0, 0), "the last bound of a range overflows");
   end Test_Slice;

   procedure Test_Repetition (Place : Integer; How : Repetition; Raises : Boolean) is
   begin
      for Flag in Boolean loop
         declare
            Result : constant Numbers := new Integers'(1 .. 2 => 0);
         begin
            pragma CUDA_Execute (Repeat_Check (Place, How, Flag, Result), 1, 1);
            Device_Synchronize;
            Expect (Result (1) = Boolean'Pos (Raises), "the check of" & Place'Image & " " & How'Image);
         end;
      end loop;
   end Test_Repetition;

   procedure Test_Root (Value : Float; Test : Root_Test; Flag : Boolean) is
      Result : constant Numbers := new Integers'(1 => 7);

      function On_Host return Integer is
      begin
         return Integer (Root_Of (Value, Test, Flag));
      exception
         when Ada.Numerics.Argument_Error => return -1;
      end On_Host;
   begin
      pragma CUDA_Execute (Take_Root (Value, Test, Flag, Result), 1, 1);
      Device_Synchronize;
      Expect (Result (1) = On_Host, "the root of" & Value'Image & " after the test " & Test'Image);
   end Test_Root;

   procedure Test_Roundings is
      type Words is array (1 .. 8) of Unsigned_32;
      function Bits is new Ada.Unchecked_Conversion (Roundings, Words);
      function As_Float is new Ada.Unchecked_Conversion (Unsigned_32, Float);
      NaN    : constant Float := As_Float (16#7FC0_0000#);
      Values : constant array (Positive range <>) of Float :=
        (0.0, 0.3, 0.5, Float'Pred (0.5), 1.5, 2.5, 8_388_607.5, 1.0e30, Float'Succ (0.0));
      Result : constant Roundings_Access := new Roundings;

      procedure Compare (Value, Other : Float) is
      begin
         pragma CUDA_Execute (Round (Value, Other, Result), 1, 1);
         Device_Synchronize;
         Expect (Bits (Result.all) = Bits (Roundings_Of (Value, Other)), "the roundings of" & Value'Image);
      end Compare;
   begin
      for Value of Values loop
         Compare (Value, Other => 1.0);
         Compare (Float'Copy_Sign (Value, -1.0), Other => NaN);
      end loop;
   end Test_Roundings;
begin
   Test_Meeting;
   Test_Gathering (Bad_Left => 1, Bad_Right => 40);
   Test_Gathering (Bad_Left => 22, Bad_Right => 21);
   Test_Gathering (Bad_Left => 40, Bad_Right => 40);
   Test_Range (3, From_Table => True, Raises => False);
   Test_Range (4, From_Table => True, Raises => True);
   Test_Range (Integer'Last - 1, From_Table => False, Raises => False);
   Test_Range (Integer'Last, From_Table => False, Raises => True);
   Test_Slice;
   for How in Repetition loop
      Test_Repetition (8, How, Raises => False);
      if How in After_Handler | After_Untaken_Arm then
         Test_Repetition (Integer'Last, How, Raises => True);  --  An overflow
      else
         Test_Repetition (9, How, Raises => True);  --  An index past the end
      end if;
   end loop;
   for Test in Root_Test loop
      for Flag in Boolean loop
         Test_Root (4.0, Test, Flag);
         Test_Root (-4.0, Test, Flag);
      end loop;
   end loop;
   Test_Roundings;
   Conclude ("moved_checks");
end Main;
