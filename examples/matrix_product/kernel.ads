with CUDA.Storage_Pools;

package Kernel is

   Side : constant := 16;  --  Of a tile, and of a block.

   type Matrix is array (Natural range <>, Natural range <>) of Float;
   type Matrix_Access is access Matrix
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Multiply (A, B, Product : Matrix_Access) with CUDA_Global;
   pragma Machine_Attribute (Multiply, "launch_bounds", Side * Side);
   --  Every index starts at zero.

end Kernel;
