--  Kernels that mostly compute. ../cuda_c/physics.cu has the same ones.

package Physics is

   type Triple is record
      X, Y, Z : Float;
   end record;
   type Triples is array (Positive range <>) of Triple;
   type Triples_Access is access all Triples;

   subtype Length is Float range 0.0 .. 1.0E6;
   type Lengths is array (Positive range <>) of Length;
   type Lengths_Access is access all Lengths;

   type Angles is array (Integer range <>) of Long_Float;
   type Angles_Access is access all Angles;

   subtype Eccentricity is Long_Float range 0.0 .. 0.95;
   type Eccentricities is array (Integer range <>) of Eccentricity;
   type Eccentricities_Access is access all Eccentricities;

   procedure Cast_Rays
     (Directions, Centres : Triples_Access; Radii, Depths : Lengths_Access)
   with CUDA_Global;
   --  How far each ray from the origin goes before it meets a sphere, up to 100.

   procedure Kepler
     (Means : Angles_Access; Shapes : Eccentricities_Access; Anomalies : Angles_Access)
   with CUDA_Global;
   --  Solves Kepler's equation by Newton's method.

end Physics;
