with Ada.Exceptions;
with CUDA.Exceptions;
with CUDA.Runtime_Api;
with Factorials.Kernels; use Factorials.Kernels;

package body Factorials is
   function Factorial (Number : Natural; Modulus : Positive) return Integer is
      Result : constant Result_Access := new Integer'(0);
   begin
      pragma CUDA_Execute (Compute (Number, Modulus, Result), 1, 1);
      CUDA.Runtime_Api.Device_Synchronize;
      return Result.all;
   exception
      when Error : CUDA.Exceptions.Error_cudaErrorAssert =>
         raise Too_Large with Ada.Exceptions.Exception_Message (Error);
   end Factorial;
end Factorials;
