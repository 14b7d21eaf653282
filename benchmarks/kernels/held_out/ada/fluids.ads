--  Flow on a lattice. ../cuda_c/fluids.cu has the same kernel.

package Fluids is

   type Lattice is
     array (Positive range <>, Positive range <>, Positive range <>) of Float;
   type Lattice_Access is access all Lattice;
   --  By direction, row and column. There are nine directions.

   type Mask is array (Positive range <>, Positive range <>) of Boolean;
   type Mask_Access is access all Mask;

   subtype Relaxation_Rate is Float range 0.0 .. 2.0;

   procedure Lattice_Boltzmann
     (Rate : Relaxation_Rate; Solid : Mask_Access; From, Into : Lattice_Access)
   with CUDA_Global;
   --  One step of streaming and collision. The fluid bounces back from solid
   --  cells, which must line the edges. It leaves those cells of Into alone.

end Fluids;
