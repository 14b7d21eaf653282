with CUDA.Storage_Pools;

package Kernel is
   type Verdict is access Boolean
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Run (Has_Passed : Verdict) with CUDA_Global;
end Kernel;
