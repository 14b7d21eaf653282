--  Each kernel takes so much of one kind of storage, and says what came of it.
--  main.adb expects the numbers of the body's lines.

with CUDA.Storage_Pools;

package Kernels is
   type Outcome is record
      Length : Natural := 0;
      Text   : String (1 .. 200);
   end record;
   type Outcome_Access is access Outcome
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Storage is
     (Recursion, Guarded_Recursion, Local_Object, Repeated_Objects, Objects_And_Recursion,
      Secondary_Stack, Heap);

   procedure Take (Kind : Storage; Amount : Natural; Result : Outcome_Access)
   with CUDA_Global;
end Kernels;
