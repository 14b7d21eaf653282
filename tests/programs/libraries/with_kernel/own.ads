with CUDA.Storage_Pools;

package Own is
   type Cell is access Integer with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Read_Offset (Into : Cell) with CUDA_Global;
end Own;
