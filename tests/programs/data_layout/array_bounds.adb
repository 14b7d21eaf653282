with CUDA.Device; use CUDA.Device;

package body Array_Bounds is
   procedure Copy_Local_Slice (V : Vector_Access) is
      subtype Four is Vector (0 .. 3);
      Thread : constant Natural := Global_Index;
      Start  : constant Natural := Thread mod 4;
      Local  : Vector (0 .. 15);
      Window : Four;
   begin
      for I in Local'Range loop
         Local (I) := 10 * I + Thread;
      end loop;
      Window := Four (Local (Start .. Start + 3));
      V (Thread) := Window (3);
   end Copy_Local_Slice;

   function Sum (Items : Around_Zero) return Integer is
      Total : Integer := 0;
   begin
      for I in Items'Range loop
         Total := Total + Items (I);
      end loop;
      return Total;
   end Sum;

   procedure Fill_Local_Around_Zero (V : Vector_Access) is
      Local : Around_Zero := (others => V (1));
   begin
      Local (-1) := 1111;
      Local (5) := 2222;
      V (0) := Sum (Local);
   end Fill_Local_Around_Zero;

   procedure Sum_Weights (Weights, Result : Floats_Access) is
      Total : Float := 0.0;
   begin
      for I in Weights'Range loop
         Total := Total + Weights (I);
      end loop;
      Result (0) := Total;
   end Sum_Weights;

   procedure Increment_By_Stride (V : Vector_Access; Step : Integer) is
      I : Integer := Global_Index;
   begin
      while I <= V'Last loop
         V (I) := V (I) + 1;
         I := I + Step;
      end loop;
   end Increment_By_Stride;

   procedure Mark (M : in out Matrix; Row, Column : Integer) is
   begin
      M (Row, Column) := 7;
   end Mark;

   procedure Mark_Slid_Matrix (M : Matrix_Access) is
      subtype From_One is Matrix (1 .. M'Length (1), 1 .. M'Length (2));
   begin
      Mark (From_One (M.all), 1, 1 + Global_Index);
   end Mark_Slid_Matrix;

   procedure Index_By_Long (V : Vector_Access; Thrice_The_Index : Longs_Access) is
      I : constant Natural := Global_Index;
   begin
      V (Integer (Thrice_The_Index (I) / 3)) := I;
   end Index_By_Long;

   procedure Read_If_Asked (V : Vector_Access; Extra : Any_Vector_Access; Use_Extra : Boolean) is
   begin
      V (0) := (if Use_Extra then Extra (Extra'First) else 1);
   end Read_If_Asked;
end Array_Bounds;
