with CUDA.Constant_Memory;
with CUDA.Storage_Pools;

package Kernel is

   type Grey is mod 256;
   type Image is array (Natural range <>, Natural range <>) of Grey;
   type Image_Access is access Image
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Weights is array (-1 .. 1, -1 .. 1) of Integer;
   package Filter is new CUDA.Constant_Memory (Weights);

   function Filtered (Source : Image; Y, X : Natural) return Grey;
   --  The kernel calls it, and so can the host.

   procedure Apply (Source, Target : Image_Access) with CUDA_Global;

end Kernel;
