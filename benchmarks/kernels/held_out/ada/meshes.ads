--  The animation of meshes. ../cuda_c/meshes.cu has the same kernel.

package Meshes is

   type Vector is record
      X, Y, Z : Float;
   end record;

   type Vertex is record
      Position, Normal : Vector;
   end record;
   type Vertices is array (Positive range <>) of Vertex;
   type Vertices_Access is access all Vertices;

   type Transform is record
      X_Axis, Y_Axis, Z_Axis, Origin : Vector;
   end record
   with Alignment => 16;
   type Skeleton is array (Positive range <>) of Transform;
   type Skeleton_Access is access all Skeleton;

   subtype Influence is Positive range 1 .. 4;
   subtype Weight is Float range 0.0 .. 1.0;

   type Bone_Set is array (Influence) of Positive with Alignment => 16;
   type Bone_Sets is array (Positive range <>) of Bone_Set;
   type Bone_Sets_Access is access all Bone_Sets;

   type Weight_Set is array (Influence) of Weight with Alignment => 16;
   type Weight_Sets is array (Positive range <>) of Weight_Set;
   type Weight_Sets_Access is access all Weight_Sets;

   procedure Skin_Mesh
     (Pose    : Skeleton_Access;
      Bones   : Bone_Sets_Access;
      Weights : Weight_Sets_Access;
      At_Rest : Vertices_Access;
      Posed   : Vertices_Access)
   with CUDA_Global;
   --  Moves each vertex by the weighted sum of its bones' transforms.

end Meshes;
