with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device;

package body Meshes is

   function "+" (Left, Right : Vector) return Vector is
     (Left.X + Right.X, Left.Y + Right.Y, Left.Z + Right.Z);

   function "*" (Left : Float; Right : Vector) return Vector is
     (Left * Right.X, Left * Right.Y, Left * Right.Z);

   function "abs" (Item : Vector) return Float is
     (Sqrt (Item.X**2 + Item.Y**2 + Item.Z**2));

   function Unit (Item : Vector) return Vector is ((1.0 / abs Item) * Item);

   function "+" (Left, Right : Transform) return Transform is
     (Left.X_Axis + Right.X_Axis, Left.Y_Axis + Right.Y_Axis,
      Left.Z_Axis + Right.Z_Axis, Left.Origin + Right.Origin);

   function "*" (Left : Weight; Right : Transform) return Transform is
     (Left * Right.X_Axis, Left * Right.Y_Axis, Left * Right.Z_Axis,
      Left * Right.Origin);

   function Turned (Item : Vector; By : Transform) return Vector is
     (Item.X * By.X_Axis + Item.Y * By.Y_Axis + Item.Z * By.Z_Axis);

   procedure Skin_Mesh
     (Pose    : Skeleton_Access;
      Bones   : Bone_Sets_Access;
      Weights : Weight_Sets_Access;
      At_Rest : Vertices_Access;
      Posed   : Vertices_Access)
   is
      I     : constant Positive := CUDA.Device.Global_Index + 1;
      Blend : Transform := (others => (0.0, 0.0, 0.0));
   begin
      if I in At_Rest'Range then
         for K in Influence loop
            Blend := Blend + Weights (I) (K) * Pose (Bones (I) (K));
         end loop;
         Posed (I) :=
           (Position => Turned (At_Rest (I).Position, By => Blend) + Blend.Origin,
            Normal   => Unit (Turned (At_Rest (I).Normal, By => Blend)));
      end if;
   end Skin_Mesh;

end Meshes;
