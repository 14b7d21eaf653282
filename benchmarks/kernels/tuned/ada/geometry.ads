--  Vectors in space.

package Geometry is

   type Vector_3 is record
      X, Y, Z : Float;
   end record;

   Zero : constant Vector_3 := (0.0, 0.0, 0.0);

   function "+" (Left, Right : Vector_3) return Vector_3;
   function "-" (Left, Right : Vector_3) return Vector_3;
   function "*" (Scale : Float; Right : Vector_3) return Vector_3;
   function Dot (Left, Right : Vector_3) return Float;

end Geometry;
