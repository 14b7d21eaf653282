--  Ray casting. ../cuda_c/rays.cu has the same kernel.

package Rays is

   type Triple is record
      X, Y, Z : Float;
   end record;
   type Triples is array (Positive range <>) of Triple;
   type Triples_Access is access all Triples;

   subtype Length is Float range 0.0 .. 1.0E6;
   type Lengths is array (Positive range <>) of Length;
   type Lengths_Access is access all Lengths;

   procedure Cast_Rays
     (Directions, Centres : Triples_Access; Radii, Depths : Lengths_Access)
   with CUDA_Global;
   --  How far each ray from the origin goes before it meets a sphere, up to 100.

end Rays;
