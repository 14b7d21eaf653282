--  Batches of small linear systems. ../cuda_c/solvers.cu has the same kernel.

package Solvers is

   Unknowns : constant := 8;

   --  The last index chooses the system.

   type Matrices is
     array (Positive range <>, Positive range <>, Positive range <>) of Float;
   type Matrices_Access is access all Matrices;

   type Vectors is array (Positive range <>, Positive range <>) of Float;
   type Vectors_Access is access all Vectors;

   procedure Cholesky_Solve (A : Matrices_Access; B, X : Vectors_Access)
   with CUDA_Global;
   --  Solves each A * X = B, where A is symmetric and positive definite.

end Solvers;
