--  This package is compiled twice: for the host and for the GPU.

package Kernels is

   type Vector is array (Natural range <>) of Float;
   type Vector_Access is access all Vector;

   procedure Scale (Values : Vector_Access; Factor : Float) with CUDA_Global;

end Kernels;
