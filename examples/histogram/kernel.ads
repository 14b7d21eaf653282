with CUDA.Storage_Pools;

package Kernel is

   type Counts is array (Character) of aliased Integer;

   type Text_Access is access String
   with Storage_Pool => CUDA.Storage_Pools.Managed;
   type Counts_Access is access Counts
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Count (Text : Text_Access; Result : Counts_Access)
   with CUDA_Global;
   --  A block must have one thread for each Character.

end Kernel;
