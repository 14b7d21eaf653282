--  A matrix product by cuBLAS, on a stream of the runtime's.

with Ada.Text_IO;
with CUDA.Cublas; use CUDA.Cublas;
with CUDA.Device_Arrays;
with CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;

procedure Main is
   type Vector is array (Positive range <>) of Float;
   package Vectors is new CUDA.Device_Arrays (Positive, Float, Vector);
   use Vectors;

   --  By columns: A is 2 x 3, and B is 3 x 2.
   A : constant Device_Array := To_Device ((1.0, 4.0, 2.0, 5.0, 3.0, 6.0));
   B : constant Device_Array := To_Device ((7.0, 9.0, 11.0, 8.0, 10.0, 12.0));
   C : constant Device_Array := Allocate (1, 4);

   Stream : constant CUDA.Driver_Types.Stream_T := Stream_Create;
   Handle : constant Handle_T := Create;
begin
   Set_Stream (Handle, Stream);
   Sgemm (Handle, Op_N, Op_N, M => 2, N => 2, K => 3, Alpha => 1.0,
          A => A.Data, Lda => 2, B => B.Data, Ldb => 3, Beta => 0.0,
          C => C.Data, Ldc => 2);
   Stream_Synchronize (Stream);

   if C.To_Host /= (58.0, 139.0, 64.0, 154.0)
     or else Sasum (Handle, 4, C.Data, 1) /= 415.0
   then
      raise Program_Error with "wrong product";
   end if;
   Destroy (Handle);
   Stream_Destroy (Stream);
   Ada.Text_IO.Put_Line ("cuBLAS product: ok");
end Main;
