with Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with System.Machine_Code;

package body Loops is
   procedure Shifted (From, Into : Vector; By : Integer) is
      function Item (I : Integer) return Float is (From (I + By));
   begin
      for I in Into'Range loop
         Into (I) := Item (I - 1) + Item (I + 1);
      end loop;
   end Shifted;

   procedure Flattened (Into : Vector; Size : Shape) is
   begin
      for Row in 1 .. Size.Height loop
         for Column in 1 .. Size.Width loop
            Into ((Row - 1) * Size.Width + Column) := 1.0;
         end loop;
      end loop;
   end Flattened;

   function Clamp (Value, Low, High : Integer) return Integer is
     (if Value < Low then Low elsif Value > High then High else Value);

   procedure Clamped (From, Into : Vector) is
   begin
      for I in Into'Range loop
         Into (I) := From (Clamp (2 * I, 1, From'Length));
      end loop;
   end Clamped;

   procedure Conditional (From, Into : Vector; Count : Integer) is
   begin
      for I in 1 .. Count loop
         if Into (I) > 0.0 then
            Into (I) := From (I + 1);
         end if;
      end loop;
   end Conditional;

   procedure Counting (From : Vector; Result : Numbers) is
      All_Items, Large_Items : Natural := 0;
   begin
      for Item of From.all loop
         All_Items := All_Items + 1;
         if Item > 1.0 then
            Large_Items := Large_Items + 1;
         end if;
         Result (All_Items) := Large_Items;  --  Moved
      end loop;
   end Counting;

   procedure Counting_While (Result : Numbers; Limit : Integer) is
      State       : Unsigned_32 := 1;
      Draws, Hits : Natural := 0;
   begin
      while Draws < Limit loop
         State := State * 1_664_525 + 1_013_904_223;
         if State > 2**31 then
            Hits := Hits + 1;
         end if;
         Draws := Draws + 1;
      end loop;
      Result (0) := Hits;
   end Counting_While;

   procedure Weighted_Bytes (From : Data; Result : Numbers) is
      Weights : constant array (0 .. 3) of Integer := (1, -3, 3, -1);
      Sum     : Integer := 0;
   begin
      for I in From'Range loop
         Sum := Sum + Weights (I mod 4) * Integer (From (I));
      end loop;
      Result (0) := Sum;
   end Weighted_Bytes;

   procedure Saturated (From, Into : Vector) is
      subtype Unit is Float range 0.0 .. 1.0;
      Level : Unit;
   begin
      for I in Into'Range loop
         Level := 0.5 + 0.5 * Float'Min (1.0, Float'Max (From (I), -1.0));
         Into (I) := Level;
      end loop;
   end Saturated;

   procedure Halving (Items : Vector; Half : Natural) is
      Step : Integer := Half;
   begin
      while Step > 0 loop
         Items (1) := Items (1 + Step);
         Step := Step / 2;
      end loop;
   end Halving;

   procedure Strided (From : Data; Bins : Numbers) is
      subtype All_Bins is Integers (0 .. 255);
      package Local is new CUDA.Shared_Memory (All_Bins);
      I      : Natural := Global_Index;
      Unused : Integer;
   begin
      while I <= From'Last loop
         Unused := Atomic_Add (Local.Data (Natural (From (I)))'Access, 1);
         I := I + Global_Size;
      end loop;
      Bins (0) := Local.Data (0);
   end Strided;

   procedure Window (From : Matrix; Into : Vector; Row, Column : Positive) is
      Items : Floats (1 .. 9);
      Count : Natural := 0;
   begin
      for I in Row - 1 .. Row + 1 loop
         for J in Column - 1 .. Column + 1 loop
            Count := Count + 1;
            Items (Count) := From (I, J);
         end loop;
      end loop;
      Into (1) := Items (1) * Items (5) * Items (9);
   end Window;

   procedure Column_Total (From : Matrix; Into : Vector) is
      Column : constant Positive := Global_Index + 1;
      Sum    : Float := 0.0;
   begin
      for Row in From'Range (1) loop
         Sum := Sum + From (Row, Column);
      end loop;
      Into (Column) := Sum;
   end Column_Total;

   procedure Tested_Roots (From, Into : Vector; Least : Float) is
      use Ada.Numerics.Elementary_Functions;
      Sum : Float := 0.0;
   begin
      for I in From'Range loop
         declare
            Square : constant Float := From (I) - Least;
            Other  : constant Float := 1.0 - Square;
         begin
            if Square > 0.0 and then From (I) < 9.0 then
               Sum := Sum + Sqrt (Square);
            end if;
            Sum := Sum + (if Other < 0.0 or Sum > 9.0 then 0.0 else Sqrt (Other));
         end;
      end loop;
      Into (1) := Sum;
   end Tested_Roots;

   procedure Wrapping (From : Data; Result : Numbers) is
      Sum : Natural := 0;
   begin
      for Step in -1 .. 1 loop
         Sum := Sum + Natural (From ((Global_Index + Step) mod From'Length));
      end loop;
      Result (0) := Sum;
   end Wrapping;

   procedure Total (From, Result : Numbers) is
      Sum : Integer := 0;
   begin
      for I in From'Range loop
         Sum := Sum + From (I);  --  Total: overflow check, deferred
      end loop;
      Result (0) := Sum;
   end Total;

   procedure Gathered (From : Vector; Places : Numbers; Into : Vector) is
      I   : Natural := Global_Index;
      Sum : Float := 0.0;
   begin
      while I <= Places'Last loop
         Sum := Sum + From (Places (I));  --  Gathered: index check, deferred
         I := I + Global_Size;
      end loop;
      Into (1) := Sum;
   end Gathered;

   procedure Scattered (Places : Numbers; Into : Vector) is
   begin
      for I in Places'Range loop
         Into (Places (I)) := 1.0;  --  Scattered: index check
      end loop;
   end Scattered;

   procedure Handled (From, Result : Numbers) is
      Sum : Integer := 0;
   begin
      for I in From'Range loop
         Sum := Sum + From (I);  --  Handled: overflow check
      end loop;
   exception
      when Constraint_Error => Result (0) := Sum;
   end Handled;

   procedure Roots (Items : Vector) is
      use Ada.Numerics.Elementary_Functions;
   begin
      for Item of Items.all loop
         Item := Sqrt (Item);  --  Roots: a check in Ada.Numerics.Elementary_Functions.Sqrt
      end loop;
   end Roots;

   procedure Wide_Product (Result : Numbers) is
      Product : Long_Long_Long_Integer := 1;
   begin
      for Item of Result.all loop
         Product := Product * Long_Long_Long_Integer (Item);  --  Wide_Product: overflow check
      end loop;
      Result (0) := Integer (Product mod 7);
   end Wide_Product;

   procedure Wandering (From, Into : Vector) is
      Place : Integer := Into'First;
   begin
      for Item of From.all loop
         Into (Place) := Item;  --  Wandering: index check
         Place := Place + (if Item > 0.0 then 1 else -1);
      end loop;
   end Wandering;

   procedure Stencil (From, Into : Matrix; Row, Column : Integer) is
   begin
      Into (Row, Column) := From (Row - 1, Column) + From (Row + 1, Column)
        + From (Row, Column - 1) + From (Row, Column + 1);
   end Stencil;

   procedure Part_Of_Row (From : Matrix; Into : Vector; Row, Column : Integer) is
      Sum : Float := 0.0;
   begin
      for Step in 1 .. 8 loop
         Sum := Sum + From (Row, Column + Step);
      end loop;
      Into (1) := Sum;
   end Part_Of_Row;

   procedure Rounded (Items : Vector) is
   begin
      Items (1) := Float'Max (Float'Floor (Items (1)), Items (2));
   end Rounded;

   procedure Remainder (Result : Numbers) is
   begin
      Result (0) := Global_Index mod Integer (Block_Dim.Y);
   end Remainder;

   procedure Hashed (Result : Numbers; A, B, C, Size : Integer) is
   begin
      if Size > 0 then
         Result (0) := Integer'Max (A mod Size, Integer'Max (B mod Size, C mod Size));
      end if;
   end Hashed;

   procedure With_Aligned_Barrier (Items : Vector; Count : Integer) is
   begin
      for I in 1 .. Count loop
         Items (I + Global_Index) := 0.0;  --  With_Aligned_Barrier: index check
         System.Machine_Code.Asm ("bar.sync 0;", Volatile => True);
      end loop;
   end With_Aligned_Barrier;

   procedure With_Storage (Items : Numbers) is
      subtype Hundred is Integers (1 .. 100);
      package Tile is new CUDA.Shared_Memory (Hundred);
      Own : Integers (1 .. 50) := (others => 0);
   begin
      Own (Items (1)) := 1;
      Tile.Data (Items (2)) := Own (Items (3));
      Items (4) := Tile.Data (Items (5));
   end With_Storage;

   procedure Comparing (Left, Right : Vector) is
   begin
      if Left = Right then
         Left (1) := 0.0;
      end if;
   end Comparing;

   procedure Vector_Operators (Items : Vector; Steps : Integer) is
      function "+" (Left, Right : Floats) return Floats is
         Sum : Floats := Left;
      begin
         for I in Sum'Range loop
            Sum (I) := Sum (I) + Right (I);
         end loop;
         return Sum;
      end "+";

      function "*" (Scale : Float; Right : Floats) return Floats is
      begin
         return Product : Floats (Right'Range) do
            for I in Product'Range loop
               Product (I) := Scale * Right (I);
            end loop;
         end return;
      end "*";

      function Along (Height : Float) return Floats is (0.0, 1.0, Height);
      function Moved (Place, Speed : Floats) return Floats is (Place + 0.5 * Speed);

      Place : Floats (1 .. 3) := Items (1 .. 3);
   begin
      for Step in 1 .. Steps loop
         declare
            Speed : constant Floats := Place + Along (Float (Step));
         begin
            Place := Moved (Place, Speed);
         end;
      end loop;
      Items (1 .. 3) := Place;
   end Vector_Operators;
end Loops;
