with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api;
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

   procedure Convolution_Layer
     (Input   : Feature_Maps_Access;
      Filters : Filter_Bank_Access;
      Bias    : Vector_Access;
      Output  : Feature_Maps_Access)
   is
      Map : constant Positive := Natural (CUDA.Runtime_Api.Block_Idx.Z) + 1;
      Y   : constant Positive := Down + 1;
      X   : constant Positive := Across + 1;
      Sum : Float;
   begin
      if Y not in Output'Range (2) or else X not in Output'Range (3) then
         return;
      end if;
      Sum := Bias (Map);
      for Channel in Input'Range (1) loop
         for DY in Filter'Range (1) loop
            for DX in Filter'Range (2) loop
               if Y + DY in Input'Range (2) and then X + DX in Input'Range (3) then
                  Sum := Sum
                    + Filters (Map, Channel) (DY, DX) * Input (Channel, Y + DY, X + DX);
               end if;
            end loop;
         end loop;
      end loop;
      Output (Map, Y, X) := Float'Max (Sum, 0.0);
   end Convolution_Layer;

end Learning;
