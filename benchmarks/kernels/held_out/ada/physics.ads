--  Kernels that mostly compute. ../cuda_c/physics.cu has the same ones.

package Physics is

   type Angles is array (Integer range <>) of Long_Float;
   type Angles_Access is access all Angles;

   subtype Eccentricity is Long_Float range 0.0 .. 0.95;
   type Eccentricities is array (Integer range <>) of Eccentricity;
   type Eccentricities_Access is access all Eccentricities;

   procedure Kepler
     (Means : Angles_Access; Shapes : Eccentricities_Access; Anomalies : Angles_Access)
   with CUDA_Global;
   --  Solves Kepler's equation by Newton's method.

end Physics;
