with CUDA.Storage_Pools;

package Kernel is

   subtype Number is Long_Long_Integer;
   type Numbers is array (Natural range <>) of aliased Number;
   type Numbers_Access is access Numbers
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Sum (Values, Total : Numbers_Access) with CUDA_Global;
   --  Adds to Total (0). It needs dynamic shared memory for one Number a warp.

end Kernel;
