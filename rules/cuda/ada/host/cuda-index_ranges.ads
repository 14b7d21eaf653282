--  Ranges of any index type, as the arrays on the device keep them.

with System;

private generic
   type Index is (<>);
package CUDA.Index_Ranges is

   type Bounds is record
      First : Index'Base := Index'Base'Last;
      Last  : Index'Base := Index'Base'First;
   end record;

   --  A position in a 64-bit modular type may be beyond Long_Long_Integer.
   type Widest is range System.Min_Int .. System.Max_Int;

   function Position (Value : Index'Base) return Widest is (Index'Pos (Value));

   function Length (Limits : Bounds) return Long_Long_Integer is
     (if Limits.Last < Limits.First then 0
      else Long_Long_Integer
             (Position (Limits.Last) - Position (Limits.First) + 1));

   function Checked (First, Last : Index'Base) return Bounds;
   --  Raises Constraint_Error if the range is not null, and not within Index.

   function Storable (Limits : Bounds) return Bounds;
   --  The bounds of a null range may be outside Index, and GNAT cuts them to
   --  its size: in eight bits, 0 .. -1 becomes 0 .. 255. This replaces such a
   --  range by one that stays null, and returns any other as it is.

   function For_Result (Limits : Bounds) return Bounds;
   --  As Storable, for an array that a function returns. GNAT 12 takes the
   --  default Bounds of a 64-bit modular index for those of an array that is
   --  too large, so they are replaced too.

   function Offset (Limits : Bounds; First, Last : Index'Base)
                    return Long_Long_Integer;
   --  How many elements of Limits come before the part First .. Last, or zero
   --  if that is null. Raises Constraint_Error if it is not within Limits.

   function Offset_Of_Room
     (Limits : Bounds; From : Index'Base; Count : Long_Long_Integer)
      return Long_Long_Integer;
   --  The same for a part of Count elements that starts at From.

end CUDA.Index_Ranges;
