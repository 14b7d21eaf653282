with Launch_Grid; use Launch_Grid;

package body Fluids is

   subtype Direction is Positive range 1 .. 9;

   Step_X   : constant array (Direction) of Integer := (0, 1, 0, -1, 0, 1, -1, -1, 1);
   Step_Y   : constant array (Direction) of Integer := (0, 0, 1, 0, -1, 1, 1, -1, -1);
   Opposite : constant array (Direction) of Direction := (1, 4, 5, 2, 3, 8, 9, 6, 7);
   Share    : constant array (Direction) of Float :=
     (1 => 4.0 / 9.0, 2 .. 5 => 1.0 / 9.0, 6 .. 9 => 1.0 / 36.0);

   procedure Lattice_Boltzmann
     (Rate : Relaxation_Rate; Solid : Mask_Access; From, Into : Lattice_Access)
   is
      Y               : constant Positive := Down + 1;
      X               : constant Positive := Across + 1;
      Arriving        : array (Direction) of Float;
      Density, VX, VY : Float := 0.0;

      function Equilibrium (D : Direction) return Float is
         Along : constant Float := Float (Step_X (D)) * VX + Float (Step_Y (D)) * VY;
      begin
         return Share (D) * Density
           * (1.0 + 3.0 * Along + 4.5 * Along**2 - 1.5 * (VX**2 + VY**2));
      end Equilibrium;
   begin
      if Y > Solid'Last (1) or else X > Solid'Last (2) or else Solid (Y, X) then
         return;
      end if;
      for D in Direction loop
         declare
            Row    : constant Positive := Y - Step_Y (D);
            Column : constant Positive := X - Step_X (D);
         begin
            Arriving (D) :=
              (if Solid (Row, Column) then From (Opposite (D), Y, X)
               else From (D, Row, Column));
         end;
         Density := Density + Arriving (D);
         VX := VX + Float (Step_X (D)) * Arriving (D);
         VY := VY + Float (Step_Y (D)) * Arriving (D);
      end loop;
      VX := VX / Density;
      VY := VY / Density;
      for D in Direction loop
         Into (D, Y, X) := Arriving (D) + Rate * (Equilibrium (D) - Arriving (D));
      end loop;
   end Lattice_Boltzmann;

end Fluids;
