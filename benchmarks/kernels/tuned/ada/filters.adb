with CUDA.Device; use CUDA.Device;
with Threads;

package body Filters is

   procedure FIR_Filter (Signal, Taps, Result : Vector_Access) is
      I   : constant Positive := Global_Index + 1;
      Sum : Float := 0.0;
   begin
      if I in Result'Range then
         for K in Taps'Range loop
            Sum := Sum + Taps (K) * Signal (I + Taps'Last - K);
         end loop;
         Result (I) := Sum;
      end if;
   end FIR_Filter;

   function Clamp (Value, Low, High : Integer) return Integer is
     (Integer'Max (Low, Integer'Min (Value, High)));

   procedure Blur (From, Into : Image_Access) is
      Weights : constant array (-2 .. 2) of Float :=
        (0.0625, 0.25, 0.375, 0.25, 0.0625);

      Row    : constant Positive := Threads.Y + 1;
      Column : constant Positive := Threads.X + 1;
      Sum    : Float := 0.0;

      function Pixel (Y, X : Integer) return Intensity is
        (From (Clamp (Y, From'First (1), From'Last (1)),
               Clamp (X, From'First (2), From'Last (2))));
   begin
      if Row in Into'Range (1) and Column in Into'Range (2) then
         for DY in Weights'Range loop
            for DX in Weights'Range loop
               Sum := Sum
                 + Weights (DY) * Weights (DX) * Pixel (Row + DY, Column + DX);
            end loop;
         end loop;
         Into (Row, Column) := Float'Min (Sum, Intensity'Last);
      end if;
   end Blur;

   procedure Stencil_3D (Rate : Long_Float; From, Into : Field_Access) is
      I : constant Integer := From'First (1) + Threads.Z;
      J : constant Integer := From'First (2) + Threads.Y;
      K : constant Integer := From'First (3) + Threads.X;
   begin
      if I in From'First (1) + 1 .. From'Last (1) - 1
        and then J in From'First (2) + 1 .. From'Last (2) - 1
        and then K in From'First (3) + 1 .. From'Last (3) - 1
      then
         declare
            Centre : constant Long_Float := From (I, J, K);
            Around : constant Long_Float :=
              From (I - 1, J, K) + From (I + 1, J, K)
              + From (I, J - 1, K) + From (I, J + 1, K)
              + From (I, J, K - 1) + From (I, J, K + 1);
         begin
            Into (I, J, K) := Centre + Rate * (Around - 6.0 * Centre);
         end;
      end if;
   end Stencil_3D;

end Filters;
