with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with Launch_Grid; use Launch_Grid;

package body Floods is

   Gravity : constant := 9.81;

   type Axis is (X, Y);

   function "+" (Left, Right : Water) return Water is
     (Left.Depth + Right.Depth, Left.Flow_X + Right.Flow_X, Left.Flow_Y + Right.Flow_Y);

   function "-" (Left, Right : Water) return Water is
     (Left.Depth - Right.Depth, Left.Flow_X - Right.Flow_X, Left.Flow_Y - Right.Flow_Y);

   function "*" (Left : Float; Right : Water) return Water is
     (Left * Right.Depth, Left * Right.Flow_X, Left * Right.Flow_Y);

   function Velocity (Cell : Water; Along : Axis) return Float is
     ((case Along is when X => Cell.Flow_X, when Y => Cell.Flow_Y) / Cell.Depth);

   function Wave_Speed (Cell : Water; Along : Axis) return Float is
     (abs Velocity (Cell, Along) + Sqrt (Gravity * Cell.Depth));

   function Mirrored (Cell : Water; Along : Axis) return Water is
     (case Along is
         when X => (Cell.Depth, -Cell.Flow_X, Cell.Flow_Y),
         when Y => (Cell.Depth, Cell.Flow_X, -Cell.Flow_Y));

   function Flux (Cell : Water; Along : Axis) return Water is
      Pressure : constant Float := 0.5 * Gravity * Cell.Depth**2;
      Result   : Water := Velocity (Cell, Along) * Cell;
   begin
      case Along is
         when X => Result.Flow_X := Result.Flow_X + Pressure;
         when Y => Result.Flow_Y := Result.Flow_Y + Pressure;
      end case;
      return Result;
   end Flux;

   function Flux_Between (Low, High : Water; Along : Axis) return Water is
      Speed : constant Float :=
        Float'Max (Wave_Speed (Low, Along), Wave_Speed (High, Along));
   begin
      return 0.5 * (Flux (Low, Along) + Flux (High, Along) - Speed * (High - Low));
   end Flux_Between;

   procedure Shallow_Water (Ratio : Step_Ratio; From, Into : Basin_Access) is
      Row    : constant Integer := From'First (1) + Down;
      Column : constant Integer := From'First (2) + Across;
   begin
      if Row not in From'Range (1) or else Column not in From'Range (2) then
         return;
      end if;
      declare
         Own : constant Water := From (Row, Column);

         function Neighbour (R, C : Integer; Along : Axis) return Water is
           (if R in From'Range (1) and then C in From'Range (2) then From (R, C)
            else Mirrored (Own, Along));

         Outflow : constant Water :=
           Flux_Between (Own, Neighbour (Row, Column + 1, X), X)
           - Flux_Between (Neighbour (Row, Column - 1, X), Own, X)
           + Flux_Between (Own, Neighbour (Row + 1, Column, Y), Y)
           - Flux_Between (Neighbour (Row - 1, Column, Y), Own, Y);
      begin
         Into (Row, Column) := Own - Ratio * Outflow;
      end;
   end Shallow_Water;

end Floods;
