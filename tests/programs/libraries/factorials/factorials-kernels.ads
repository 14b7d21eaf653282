--  two_libraries.adb expects the number of the body's line that multiplies.

with CUDA.Storage_Pools;

private package Factorials.Kernels is
   type Result_Access is access Integer
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Compute (Number, Modulus : Integer; Result : Result_Access)
   with CUDA_Global;
end Factorials.Kernels;
