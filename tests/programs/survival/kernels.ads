--  main.adb expects the number of the body's line that raises.

with CUDA.Storage_Pools;

package Kernels is
   type Waiting is
     (Nobody, At_Barrier, In_Warp, On_Volatile, On_Atomic, On_Lock, All_Fail);
   --  How the others depend on the thread that fails.

   type Board is record
      Flag       : Integer := 0 with Volatile;
      Lock       : aliased Integer := 0 with Atomic;
      Went_On    : aliased Integer := 0;
      Finalized  : aliased Integer := 0;
   end record;
   type Board_Access is access Board
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   Bad_Sample : exception;

   procedure Work (How : Waiting; Failing : Integer; Shared : Board_Access)
   with CUDA_Global;
   --  Thread number Failing raises, if there is one.
end Kernels;
