with CUDA.Storage_Pools;

package Kernel is

   type Vector is array (Natural range <>) of Float;
   type Vector_Access is access Vector
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Look_Up (Sines : Vector_Access) with CUDA_Global;
   --  Gives each element the sine of its index, in degrees.

end Kernel;
