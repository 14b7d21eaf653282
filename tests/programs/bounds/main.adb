--  A kernel finds the same, whether its bounds come among its parameters or from the device's memory.

with Ada.Unchecked_Conversion;
with Ada.Unchecked_Deallocation;
with CUDA.Device_Arrays;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api;  use CUDA.Runtime_Api;
with CUDA.Storage_Models;
with CUDA.Storage_Pools;
with Expectations;      use Expectations;
with Kernels;           use Kernels;
with System.Storage_Elements;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Integer, Integer, Vector);
   function View is new Vectors.View (Vector_Access);
   use Vectors;

   type Managed_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Halves is record
      Elements, Bounds : System.Address;
   end record;
   function To_Halves is new Ada.Unchecked_Conversion (Vector_Access, Halves);

   Found : Findings_Access := new Findings;

   procedure Expect_Found (First, Last, Sum : Integer; What : String) is
   begin
      Device_Synchronize;
      Expect (Found.First = First and Found.Last = Last and Found.Sum = Sum and not Found.Is_Null, What);
      Found.all := (others => <>);
   end Expect_Found;

   procedure Expect_Measures (Items : Vector_Access; First, Last, Sum : Integer; What : String) is
   begin
      pragma CUDA_Execute (Measure (Items, Found), 1, 1);
      Expect_Found (First, Last, Sum, What);
   end Expect_Measures;

   --  No program may overwrite bounds. It is the one way to see which of them a kernel has used.
   procedure Test_That_Bounds_Go_By_Value is
      type Locked_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Page_Locked;
      type Model_Access is access Vector with Designated_Storage_Model => CUDA.Storage_Models.Model;
      function To_View is new Ada.Unchecked_Conversion (Model_Access, Vector_Access);

      procedure Expect_By_Value (Items : Vector_Access; What : String) is
         Wrong : aliased constant Vector := (4, 4);
      begin
         Memcpy (To_Halves (Items).Bounds, Wrong'Address, 8, Memcpy_Default);
         Expect_Measures (Items, 4, 5, 3, "the bounds of " & What & " go by value");
      end Expect_By_Value;

      Values   : constant Vector := (4 => 1, 5 => 2);
      Items    : constant Device_Array := To_Device (Values);
      Managed  : constant Managed_Access := new Vector (4 .. 5);
      Locked   : constant Locked_Access := new Vector'(Values);
      In_Model : constant Model_Access := new Vector'(Values);
   begin
      Managed.all := Values;
      Expect_By_Value (View (Items), "a device array");
      Expect_By_Value (Managed.all'Unrestricted_Access, "a managed array");
      Expect_By_Value (Locked.all'Unrestricted_Access, "a page-locked array");
      Expect_By_Value (To_View (In_Model), "an array in a storage model");
   end Test_That_Bounds_Go_By_Value;

   procedure Test_Two_Dimensions is
      Items : constant Matrix_Access := new Matrix'(3 .. 4 => (-2 .. Long_Integer (Found.Sum) => 5));
   begin
      pragma CUDA_Execute (Measure_Matrix (Items, Found), 1, 1);
      Expect_Found (3, 0, 30, "two dimensions");
   end Test_Two_Dimensions;

   procedure Test_Many_Empty_Rows is
      Items : constant Table_Access := new Table (-2_000_000_000 .. 2_000_000_000, 1 .. 0);
   begin
      pragma CUDA_Execute (Count_Rows (Items, Found), 1, 1);
      Expect_Found (0, 0, -1, "more rows than an Integer can count");
   end Test_Many_Empty_Rows;

   --  As a pool of the program's own would, in a block that has held another array.
   procedure Test_Bounds_That_The_Program_Writes is
      use System.Storage_Elements;
      procedure Free is new Ada.Unchecked_Deallocation (Vector, Managed_Access);
      pragma Warnings (Off, "*aliasing*");
      function To_View is new Ada.Unchecked_Conversion (Halves, Vector_Access);

      Earlier : Managed_Access := new Vector'(1 => 0, 2 => 0);
      Block   : System.Address;
   begin
      Free (Earlier);
      CUDA.Storage_Pools.Managed.Allocate (Block, Size => 16, Alignment => 4);
      for First in 7 .. 8 loop
         declare
            Words : Vector (1 .. 4) with Import, Address => Block;
         begin
            Words := (First, First + 1, 10, 20);
            Expect_Measures (To_View ((Block + 8, Block)), First, First + 1, 30, "bounds of the program's own");
         end;
      end loop;
   end Test_Bounds_That_The_Program_Writes;

   procedure Test_Other_Indices is
      package Shorts is new CUDA.Device_Arrays (Tiny, Integer, Short_Vector);
      package Longs is new CUDA.Device_Arrays (Long_Integer, Integer, Long_Vector);
      function View is new Shorts.View (Short_Vector_Access);
      function View is new Longs.View (Long_Vector_Access);

      Short : constant Shorts.Device_Array := Shorts.To_Device ((199 => 1, 200 => 2));
      Long  : constant Longs.Device_Array := Longs.To_Device ((2**40 + 6 => 30, 2**40 + 7 => 40));
   begin
      pragma CUDA_Execute (Measure_Both (View (Short), Found, View (Long)), 1, 1);
      Expect_Found (199, 7, 32, "indices of other sizes");
   end Test_Other_Indices;

   procedure Test_Empty_And_Null is
      Empty    : constant Device_Array := Allocate (7, 3);
      No_Value : Device_Array;
      Managed  : constant Managed_Access := new Vector (-1 .. -5);
   begin
      Expect_Measures (View (Empty), 7, 3, 0, "an empty array");
      Expect_Measures (Managed.all'Unrestricted_Access, -1, -5, 0, "an empty array from a pool");
      pragma CUDA_Execute (Measure (View (No_Value), Found), 1, 1);
      Device_Synchronize;
      Expect (Found.Is_Null, "null");
   end Test_Empty_And_Null;

   procedure Test_Equality is
      One   : constant Device_Array := Allocate (1, 2);
      Other : constant Device_Array := Allocate (1, 2);
   begin
      pragma CUDA_Execute (Compare (View (One), View (One), Found), 1, 1);
      Device_Synchronize;
      Expect (Found.Are_Equal, "two views of one array are equal");
      pragma CUDA_Execute (Compare (View (One), View (Other), Found), 1, 1);
      Device_Synchronize;
      Expect (not Found.Are_Equal, "views of two arrays differ");
   end Test_Equality;

   procedure Test_Keeping is
      Items : constant Device_Array := To_Device ((-3 => 1, -2 => 2, -1 => 4));
   begin
      pragma CUDA_Execute (Keep (View (Items), Found), 1, 1);
      Device_Synchronize;
      Expect (Found.Kept = View (Items), "a stored access value is the host's");
      pragma CUDA_Execute (Measure_Kept (Found), 1, 1);
      Expect_Found (-3, -1, 7, "a later kernel uses a stored access value");
   end Test_Keeping;

   procedure Test_Reuse_Of_Memory is
      procedure Make_And_Measure (First, Last : Integer) is
         Items : Device_Array := To_Device ((First .. Last => 1));
      begin
         Expect_Measures (View (Items), First, Last, Last - First + 1, "an array where another was");
         if First mod 2 = 0 then
            Items.Free;
         end if;
      end Make_And_Measure;
   begin
      for Round in 1 .. 4 loop
         Make_And_Measure (Round, 2 * Round);
      end loop;
   end Test_Reuse_Of_Memory;

   procedure Test_Many_At_Once (Count : Natural) is
      Items : constant Device_Array := To_Device ((Count => 9));
   begin
      if Count > 0 then
         Test_Many_At_Once (Count - 1);
      end if;
      Expect_Measures (View (Items), Count, Count, 9, "one of many arrays");
   end Test_Many_At_Once;

   procedure Test_Large_Shared_Memory is
      Bytes : constant := 64 * 1024;
      Items : constant Device_Array := To_Device ((1 .. Bytes / 4 => 2));
   begin
      Func_Set_Attribute (Sum_In_Shared'Address, Func_Attribute_Max_Dynamic_Shared_Memory_Size, Bytes);
      pragma CUDA_Execute (Sum_In_Shared (View (Items), Found), 1, 1, Bytes);
      Expect_Found (0, 0, Bytes / 2, "an attribute of the kernel");
   end Test_Large_Shared_Memory;

   procedure Test_Too_Large_An_Alignment is
      use CUDA.Storage_Models;
      Block : CUDA_Address;
   begin
      Allocate (Model, Block, Size => 8, Alignment => 512);
      Expect (False, "a storage model refuses an alignment that CUDA does not give");
   exception
      when Storage_Error => null;
   end Test_Too_Large_An_Alignment;
begin
   Test_Bounds_That_The_Program_Writes;
   Test_That_Bounds_Go_By_Value;
   Test_Two_Dimensions;
   Test_Many_Empty_Rows;
   Test_Other_Indices;
   Test_Empty_And_Null;
   Test_Equality;
   Test_Keeping;
   Test_Reuse_Of_Memory;
   Test_Many_At_Once (Count => 150);
   Test_Large_Shared_Memory;
   Test_Too_Large_An_Alignment;

   Device_Reset;
   Found := new Findings;
   Test_Reuse_Of_Memory;
   Conclude ("bounds");
end Main;
