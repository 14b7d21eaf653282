--  Slices, bounds and indices that an optimizer is apt to misjudge.

with CUDA.Storage_Pools;
with Vectors; use Vectors;

package Array_Bounds is
   type Matrix is array (Integer range <>, Integer range <>) of Integer;
   type Matrix_Access is access Matrix with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Longs is array (Natural range <>) of Long_Integer;
   type Longs_Access is access Longs with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Around_Zero is array (Integer range -3 .. 66) of Integer;
   function Sum (Items : Around_Zero) return Integer;

   procedure Copy_Local_Slice (V : Vector_Access) with CUDA_Global;
   procedure Fill_Local_Around_Zero (V : Vector_Access) with CUDA_Global;
   procedure Sum_Weights (Weights, Result : Floats_Access) with CUDA_Global;
   procedure Increment_By_Stride (V : Vector_Access; Step : Integer) with CUDA_Global;
   procedure Mark_Slid_Matrix (M : Matrix_Access) with CUDA_Global;
   procedure Index_By_Long (V : Vector_Access; Thrice_The_Index : Longs_Access) with CUDA_Global;

   procedure Read_If_Asked (V : Vector_Access; Extra : Any_Vector_Access; Use_Extra : Boolean)
   with CUDA_Global;
end Array_Bounds;
