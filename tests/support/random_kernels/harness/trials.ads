--  One run of one kernel's work, on either side.

with Data_Types; use Data_Types;
with Mixing; use Mixing;

package Trials is
   type Layout is
     (From_Zero, From_One, Same_Vector, Around_Zero, Highest, Lowest, Single_Elements, Left_Is_Null,
      Both_Are_Null);
   --  The bounds of the arrays among the arguments, and whether two of them are one.

   type Arguments is record
      Data        : State_Access;
      Left, Right : Vector_Access;
      Table       : Matrix_Access;
      Seed        : Word;
      Result      : Word_Access;
   end record;

   function Fresh_Arguments (Kernel : Positive; Arrays : Layout) return Arguments;
   --  Each call gives new objects with the same values.

   procedure Run_On_Host (Kernel : Positive; Given : Arguments);
   procedure Run_On_Device (Kernel : Positive; Given : Arguments);

   function Difference (Host, Device : Arguments) return String;
   --  The name of the first argument that differs, or nothing.
end Trials;
