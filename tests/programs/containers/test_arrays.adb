with Ada.Unchecked_Deallocation;
with CUDA.Device_Arrays;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Grid_Sizes; use CUDA.Grid_Sizes;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Kernels; use Kernels;
with Refusals; use Refusals;
with System;

procedure Test_Arrays is
   use Lists;

   function Ramp (First, Last : Integer) return Numbers is
   begin
      return Result : Numbers (First .. Last) do
         for I in Result'Range loop
            Result (I) := 10 * I;
         end loop;
      end return;
   end Ramp;

   procedure Test_Parts is
      Model : Numbers := Ramp (-3, 20);
      Item  : constant Device_Array := To_Device (Model);
      Part  : Numbers (5 .. 9);
   begin
      Item.Set_Element (20, 1);
      Model (20) := 1;
      Item.Copy_Part_From (Numbers'(2 => 5, 3 => 6));
      Model (2 .. 3) := (5, 6);
      Item.Sliced (10, 12).Fill_With (-2);
      Model (10 .. 12) := (others => -2);
      Item.Copy_Part_From (Item, First => 0, Last => 15, To => 2);
      Model (2 .. 17) := Model (0 .. 15);
      Item.Copy_Part_From (Item, First => 4, Last => 20, To => -3);
      Model (-3 .. 13) := Model (4 .. 20);
      Item.Copy_Part_From (Item, First => 90, Last => 80, To => 99);
      Expect (Item.To_Host = Model, "parts, overlapping both ways");

      Item.Copy_Part_To (Part);
      Expect (Part = Model (5 .. 9) and Item.Get_Element (-3) = Model (-3), "reading parts");
      Expect (Item.Sliced (4, 9).Sliced (6, 7).To_Host = Model (6 .. 7), "a slice of a slice");
      Expect (Item.Sliced (99, 98).Length = 0, "a null slice");
   end Test_Parts;

   procedure Test_Refusals is
      Item : constant Device_Array := To_Device (Ramp (1, 5));

      procedure Read_Beyond is
      begin
         Expect (Item.Get_Element (6) = 0, "an element beyond");
      end Read_Beyond;

      procedure Slice_Before is
      begin
         Item.Sliced (0, 2).Fill_With (0);
      end Slice_Before;

      procedure Copy_Too_Much is
      begin
         Item.Copy_Part_From (Item, First => 1, Last => 3, To => 4);
      end Copy_Too_Much;

      procedure Size_Huge_Grid is
      begin
         Expect (Blocks_For (2**40, 256) = 0, "a grid beyond the limit");
      end Size_Huge_Grid;
   begin
      Expect_Refusal (Read_Beyond'Access, "6 .. 6 is outside 1 .. 5");
      Expect_Refusal (Slice_Before'Access, "0 .. 2 is outside 1 .. 5");
      Expect_Refusal (Copy_Too_Much'Access, "a part of length 3 does not fit into 4 .. 5");
      Expect_Refusal (Size_Huge_Grid'Access, "4294967296 blocks along X");
      Expect (Item.To_Host = Ramp (1, 5), "a refused copy changes nothing");
      Expect (Blocks_For (0, 8) = 1 and Blocks_For (8, 8) = 1 and Blocks_For (9, 8) = 2, "Blocks_For");
   end Test_Refusals;

   procedure Test_Views is
      type Own_Access is access constant Numbers;
      function Own_View is new Constant_View (Own_Access);

      Source : constant Device_Array := To_Device (Ramp (1, 300));
      Target : constant Device_Array := To_Device (Ramp (1, 300));
      Model  : Numbers := Ramp (1, 300);
   begin
      for Round in 1 .. 2 loop  --  The second finds the bounds on the device.
         pragma CUDA_Execute
           (Add_Indices (Source.Read_Only (101, 170), Target.Read_Write (2, 71)), Blocks_For (70, 32), 32);
      end loop;
      for I in 0 .. 69 loop
         Model (2 + I) := 11 * (101 + I);
      end loop;
      pragma CUDA_Execute (Fill (Target.Sliced (299, 300).Read_Write), 1, 1);
      Model (299 .. 300) := (7, 7);
      pragma CUDA_Execute (Fill (Target.Read_Write (5, 4)), 1, 1);
      Expect (Target.To_Host = Model, "views of slices");
      Expect (Own_View (Source) /= null, "a view of one's own type");
   end Test_Views;

   function Is_Allocated (Place : System.Address) return Boolean is
     (Pointer_Get_Attributes (Place).C_Type = Memory_Type_Device);

   procedure Test_Allocators is
      Place : System.Address;
   begin
      declare
         type Array_Access is access Lists.Device_Array;
         procedure Deallocate is new Ada.Unchecked_Deallocation (Lists.Device_Array, Array_Access);

         Item : Array_Access := new Lists.Device_Array'(Allocate (1, 4));
      begin
         Place := Item.Data;
         Deallocate (Item);
         Expect (not Is_Allocated (Place), "deallocating an array frees its memory");
         Item := new Lists.Device_Array'(Allocate (1, 4));
         Place := Item.Data;
      end;
      Expect (not Is_Allocated (Place), "so does the end of the access type");
   end Test_Allocators;

   procedure Test_Single_Index is
      type One is (Only);
      type Single is array (One range <>) of Integer;
      package Singles is new CUDA.Device_Arrays (One, Integer, Single);
   begin
      Expect (Singles.To_Device ((Only => 3)).To_Host = (Only => 3), "an index type with one value");
   end Test_Single_Index;

   procedure Test_Ownership is
      Left  : Device_Array := To_Device (Ramp (1, 3));
      Right : Device_Array := To_Device (Ramp (7, 11));
      Place : constant System.Address := Right.Data;
   begin
      declare
         Part : constant Device_Slice := Right.Sliced (8, 9);
      begin
         Left.Swap_With (Right);
         Expect (Left.To_Host = Ramp (7, 11) and Right.First = 1 and Right.Last = 3, "Swap_With");
         Left.Free;
         Expect (Left.Length = 0 and Part.To_Host = (80, 90), "a slice outlives its array");
      end;
      Expect (not Is_Allocated (Place), "the last owner frees the memory");
   end Test_Ownership;

   --  The components are smaller than an object of their type, or have an odd size.
   procedure Test_Filling is
      subtype Narrow is Integer range -100 .. 100;
      type Packed is array (Positive range <>) of Narrow with Component_Size => 8;
      package Packed_Lists is new CUDA.Device_Arrays (Positive, Narrow, Packed);

      subtype Year is Integer range 1900 .. 2155;
      pragma Warnings (Off, "*biased*");
      type Biased is array (Positive range <>) of Year with Component_Size => 8;
      package Year_Lists is new CUDA.Device_Arrays (Positive, Year, Biased);

      subtype Word is String (1 .. 3);
      type Words is array (Positive range <>) of Word;
      package Word_Lists is new CUDA.Device_Arrays (Positive, Word, Words);

      Small_Ones : constant Packed_Lists.Device_Array := Packed_Lists.Allocate (1, 5);
      Years      : constant Year_Lists.Device_Array := Year_Lists.Allocate (1, 2);
      Many       : constant Word_Lists.Device_Array := Word_Lists.Allocate (1, 70_001);
   begin
      Small_Ones.Fill_With (-3);
      Small_Ones.Set_Element (2, 100);
      Expect (Small_Ones.To_Host = (-3, 100, -3, -3, -3) and Small_Ones.Get_Element (5) = -3, "packed");
      Years.Fill_With (2100);
      Years.Set_Element (2, 1901);
      Expect (Years.Get_Element (1) = 2100 and Years.Get_Element (2) = 1901, "biased");
      Many.Fill_With ("end");
      Many.Sliced (1, 70_000).Fill_With ("abc");
      Expect (Many.To_Host = Words'(1 .. 70_000 => "abc") & Word'("end"), "a long fill");
   end Test_Filling;

   --  A GPU gives the new array the address of the old one.
   procedure Test_Reset is
      Old : Device_Array := To_Device (Ramp (1, 3));
   begin
      Device_Reset;
      declare
         Fresh : constant Device_Array := To_Device (Ramp (4, 6));
      begin
         begin
            Old.Fill_With (0);
            Expect (False, "a use after a reset");
         exception
            when Program_Error =>
               Old.Free;
         end;
         Expect (To_Device (Ramp (7, 9)).Length = 3 and Fresh.To_Host = Ramp (4, 6), "freeing after a reset");
      end;
   end Test_Reset;
begin
   Test_Parts;
   Test_Refusals;
   Test_Views;
   Test_Allocators;
   Test_Single_Index;
   Test_Ownership;
   Test_Filling;
   Test_Reset;
end Test_Arrays;
