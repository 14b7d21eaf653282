with CUDA.Storage_Pools;
with Precision;

package Kernels is
   type Findings is record
      Third                : Precision.Real;
      Own, Factor, Average : Integer;
   end record;

   type Findings_Access is access Findings
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Find (Into : Findings_Access; Large : Integer) with CUDA_Global;
end Kernels;
