with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with Launch_Grid; use Launch_Grid;

package body Learning is

   procedure Embedding_Bag
     (Table : Matrix_Access; Bags : Token_Lists_Access; Sums : Matrix_Access)
   is
      Bag     : constant Positive := Down + 1;
      Feature : constant Positive := Across + 1;
      Sum     : Float := 0.0;
   begin
      if Bag in Sums'Range (1) and then Feature in Sums'Range (2) then
         for Slot in Bags'Range (2) loop
            exit when Bags (Bag, Slot) = 0;
            Sum := Sum + Table (Bags (Bag, Slot), Feature);
         end loop;
         Sums (Bag, Feature) := Sum;
      end if;
   end Embedding_Bag;

   package Lanes is new Shuffles (Float);

   function Warp_Sum (Own : Float) return Float is
      Sum : Float := Own;
   begin
      for Level in 0 .. 4 loop
         Sum := Sum + Lanes.Shuffle_Xor (Sum, 2**Level);
      end loop;
      return Sum;
   end Warp_Sum;

   procedure Layer_Norm
     (Input : Matrix_Access; Gain, Bias : Vector_Access; Output : Matrix_Access)
   is
      Row          : constant Positive := Down + 1;
      Width        : constant Float := Float (Input'Length (2));
      Column       : Positive := Across + 1;
      Sum, Squares : Float := 0.0;
      Mean, Scale  : Float;
   begin
      if Row not in Input'Range (1) then
         return;
      end if;
      while Column <= Input'Last (2) loop
         Sum := Sum + Input (Row, Column);
         Squares := Squares + Input (Row, Column)**2;
         Column := Column + 32;
      end loop;
      Mean := Warp_Sum (Sum) / Width;
      Scale := 1.0 / Sqrt (Warp_Sum (Squares) / Width - Mean**2 + 1.0E-5);
      Column := Across + 1;
      while Column <= Input'Last (2) loop
         Output (Row, Column) :=
           (Input (Row, Column) - Mean) * Scale * Gain (Column) + Bias (Column);
         Column := Column + 32;
      end loop;
   end Layer_Norm;

end Learning;
