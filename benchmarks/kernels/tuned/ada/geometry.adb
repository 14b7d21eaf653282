package body Geometry is

   function "+" (Left, Right : Vector_3) return Vector_3 is
     (Left.X + Right.X, Left.Y + Right.Y, Left.Z + Right.Z);

   function "-" (Left, Right : Vector_3) return Vector_3 is
     (Left.X - Right.X, Left.Y - Right.Y, Left.Z - Right.Z);

   function "*" (Scale : Float; Right : Vector_3) return Vector_3 is
     (Scale * Right.X, Scale * Right.Y, Scale * Right.Z);

   function Dot (Left, Right : Vector_3) return Float is
     (Left.X * Right.X + Left.Y * Right.Y + Left.Z * Right.Z);

end Geometry;
