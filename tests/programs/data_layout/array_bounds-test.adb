with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Array_Bounds.Test is
   Four     : constant Vector_Access := new Vector'(0 .. 3 => 0);
   Thousand : constant Vector_Access := new Vector'(0 .. 999 => 1);
   On_Host  : constant Any_Vector_Access := new Vector (0 .. 0);
   Weights  : constant Floats_Access := new Floats'(-8 .. 8 => 1.0);
   Total    : constant Floats_Access := new Floats'(0 => 0.0);
   Square   : constant Matrix_Access := new Matrix'(0 .. 3 => (0 .. 3 => 0));
   Indices  : constant Longs_Access := new Longs'(9, 6, 3, 0);
begin
   pragma CUDA_Execute (Fill_Local_Around_Zero (Four), 1, 1);
   Device_Synchronize;
   Expect (Four (0) = 3333, "stores to a local array with a negative bound");

   pragma CUDA_Execute (Copy_Local_Slice (Four), 1, 4);
   Device_Synchronize;
   Expect (Four.all = (30, 41, 52, 63), "a slice of a local array at a variable place");

   pragma CUDA_Execute (Sum_Weights (Weights, Total), 1, 1);
   Device_Synchronize;
   Expect (Total (0) = 17.0, "a loop from a negative bound");

   pragma CUDA_Execute (Increment_By_Stride (Thousand, 64), 2, 32);
   Device_Synchronize;
   Expect ((for all Item of Thousand.all => Item = 2), "a loop whose step is a parameter");

   pragma CUDA_Execute (Mark_Slid_Matrix (Square), 1, 1);
   Device_Synchronize;
   Expect (Square (0, 0) = 7 and Square (1, 1) = 0, "a matrix converted to other bounds");

   pragma CUDA_Execute (Index_By_Long (Four, Indices), 1, 4);
   Device_Synchronize;
   Expect (Four.all = (3, 2, 1, 0), "an index narrowed from 64 bits");

   pragma CUDA_Execute (Read_If_Asked (Four, On_Host, False), 1, 1);
   Device_Synchronize;
   Expect (Four (0) = 1, "an array in host memory that the kernel never reads");

   Four (0) := 0;
   pragma CUDA_Execute (Read_If_Asked (Four, null, False), 1, 1);
   Device_Synchronize;
   Expect (Four (0) = 1, "a null array that the kernel never reads");
end Array_Bounds.Test;
