--  Makes one thread fail in the way that the argument names.

with Ada.Command_Line;
with Ada.Text_IO;
with CUDA.Exceptions;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   How : constant Fault := Fault'Value (Ada.Command_Line.Argument (1));
begin
   pragma CUDA_Execute (Fail (How, 0), 2, 32);
   if How /= Unnoticed then
      CUDA.Runtime_Api.Device_Synchronize;
   end if;
exception
   when CUDA.Exceptions.Error_cudaErrorAssert =>
      Ada.Text_IO.Put_Line ("raised on the host");
end Main;
