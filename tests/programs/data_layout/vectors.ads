with CUDA.Storage_Pools;

package Vectors is
   type Vector is array (Natural range <>) of Integer;
   type Vector_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Managed;
   type Any_Vector_Access is access all Vector;

   type Floats is array (Integer range <>) of Float;
   type Floats_Access is access Floats with Storage_Pool => CUDA.Storage_Pools.Managed;
end Vectors;
