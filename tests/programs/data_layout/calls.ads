--  Results of real calls, and kernels whose names mean something else in PTX or in CUDA C.

with Vectors; use Vectors;

package Calls is
   type Four_Floats is record
      X, Y, Z, W : Float;
   end record;

   function Count_From (First : Float) return Four_Floats with No_Inline;
   procedure Sum_Returned_Record (V : Floats_Access) with CUDA_Global;

   procedure Named_Add (V : Vector_Access) with CUDA_Global, Export, External_Name => "add";
   procedure Named_Min (V : Vector_Access) with CUDA_Global, Export, External_Name => "min";
   procedure Named_Norm (V : Vector_Access) with CUDA_Global, Export, External_Name => "norm";
   procedure Named_Int (V : Vector_Access) with CUDA_Global, Export, External_Name => "int";
end Calls;
