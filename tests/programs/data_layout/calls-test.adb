with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Calls.Test is
   Value : constant Floats_Access := new Floats'(0 => 1.0);
   Sums  : constant Vector_Access := new Vector'(0 .. 3 => 0);
begin
   pragma CUDA_Execute (Sum_Returned_Record (Value), 1, 1);
   Device_Synchronize;
   Expect (Value (0) = 10.0, "a result of four Floats");

   pragma CUDA_Execute (Named_Add (Sums), 1, 4);
   pragma CUDA_Execute (Named_Min (Sums), 1, 4);
   pragma CUDA_Execute (Named_Norm (Sums), 1, 4);
   pragma CUDA_Execute (Named_Int (Sums), 1, 4);
   Device_Synchronize;
   Expect ((for all Sum of Sums.all => Sum = 4321), "kernels exported as add, min, norm and int");
end Calls.Test;
