with CUDA.Device;
with Launch_Grid; use Launch_Grid;

package body Imaging is

   procedure Composite (Front, Back, Result : Layer_Access) is
      use Colours;
      Y : constant Positive := Result'First (1) + Down;
      X : constant Positive := Result'First (2) + Across;
   begin
      if Y <= Result'Last (1) and then X <= Result'Last (2) then
         declare
            Top : constant Colour := Front (Y, X);
         begin
            Result (Y, X) := Top.Alpha * Top + (1.0 - Top.Alpha) * Back (Y, X);
         end;
      end if;
   end Composite;

   procedure Median (From, Into : Picture_Access) is
      Y      : constant Positive := Down + 1;
      X      : constant Positive := Across + 1;
      Window : array (1 .. 9) of Float;
      Count  : Natural := 0;

      procedure Order (Low, High : in out Float) is
         Smaller : constant Float := Float'Min (Low, High);
      begin
         High := Float'Max (Low, High);
         Low := Smaller;
      end Order;
   begin
      if Y > From'Last (1) or X > From'Last (2) then
         return;
      elsif Y in 1 | From'Last (1) or X in 1 | From'Last (2) then
         Into (Y, X) := From (Y, X);
         return;
      end if;
      for Row in Y - 1 .. Y + 1 loop
         for Column in X - 1 .. X + 1 loop
            Count := Count + 1;
            Window (Count) := From (Row, Column);
         end loop;
      end loop;
      for I in 1 .. 5 loop
         for J in I + 1 .. Window'Last loop
            Order (Window (I), Window (J));
         end loop;
      end loop;
      Into (Y, X) := Window (5);
   end Median;

   subtype Fraction is Float range 0.0 .. 1.0;

   function Between (From, To : Float; Part : Fraction) return Float is
     (From + Part * (To - From));

   procedure Resample
     (Source : Volume_Access; Places : Positions_Access; Result : Samples_Access)
   is
      I : constant Positive := CUDA.Device.Global_Index + 1;
   begin
      if I not in Places'Range then
         return;
      end if;
      declare
         Place : Position renames Places (I);
         Z     : constant Integer := Integer (Float'Floor (Place.Z));
         Y     : constant Integer := Integer (Float'Floor (Place.Y));
         X     : constant Integer := Integer (Float'Floor (Place.X));

         function In_Row (Plane, Row : Integer) return Float is
           (Between (Source (Plane, Row, X), Source (Plane, Row, X + 1),
                     Place.X - Float (X)));

         function In_Plane (Plane : Integer) return Float is
           (Between (In_Row (Plane, Y), In_Row (Plane, Y + 1), Place.Y - Float (Y)));
      begin
         Result (I) := Between (In_Plane (Z), In_Plane (Z + 1), Place.Z - Float (Z));
      end;
   end Resample;

end Imaging;
