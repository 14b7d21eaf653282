--  Kernels on sets of points. ../cuda_c/particles.cu has the same ones.

with Arrays; use Arrays;
with Geometry; use Geometry;
with Interfaces;

package Particles is

   Features : constant := 8;

   type Vectors_3 is array (Positive range <>) of Vector_3;
   type Vectors_3_Access is access all Vectors_3;

   type Seed_Vector is array (Positive range <>) of Interfaces.Unsigned_32;
   type Seed_Vector_Access is access all Seed_Vector;

   procedure Nearest_Centre
     (Points, Centres : Matrix_Access; Nearest : Index_Vector_Access)
   with CUDA_Global;
   --  Each row of Points and of Centres has Features columns.

   procedure Forces
     (Places : Vectors_3_Access; Masses : Vector_Access; Pulls : Vectors_3_Access)
   with CUDA_Global;
   --  The softened gravity of all bodies on each.

   procedure Monte_Carlo
     (Throws : Natural; Seeds : Seed_Vector_Access; Hits : Integer_Vector_Access)
   with CUDA_Global;
   --  Counts the random points of the unit square that lie in the unit circle.

end Particles;
