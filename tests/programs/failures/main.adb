--  Makes one thread fail in the way that the argument names.

with Ada.Command_Line;
with Ada.Exceptions;
with Ada.Text_IO;
with CUDA.Exceptions;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   How : constant Fault := Fault'Value (Ada.Command_Line.Argument (1));
begin
   pragma CUDA_Execute (Fail (How, 0), (if How = Everywhere then 4_000 else 2), 32);
   if How /= Unnoticed then
      CUDA.Runtime_Api.Device_Synchronize;
   end if;
exception
   when Error : CUDA.Exceptions.Error_cudaErrorAssert =>
      Ada.Text_IO.Put_Line ("raised on the host: " & Ada.Exceptions.Exception_Message (Error));
end Main;
