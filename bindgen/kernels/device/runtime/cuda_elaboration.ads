--  The host launches these with one thread, before its main and after it.

package CUDA_Elaboration is
   procedure Elaborate with CUDA_Global;
   procedure Finalize with CUDA_Global;
end CUDA_Elaboration;
