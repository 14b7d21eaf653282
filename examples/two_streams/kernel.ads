package Kernel is

   type Vector is array (Natural range <>) of Integer;
   type Vector_Access is access all Vector;

   procedure Multiply (Values : Vector_Access; By : Integer) with CUDA_Global;

end Kernel;
