--  Sums an array with shuffles, dynamic shared memory and one atomic a block.

with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   Count   : constant := 1_000_000;
   Threads : constant := 256;

   Values : constant Numbers_Access := new Numbers (0 .. Count - 1);
   Total  : constant Numbers_Access := new Numbers'(0 => 0);
begin
   for I in Values'Range loop
      Values (I) := Number (I);
   end loop;

   pragma CUDA_Execute (Sum (Values, Total), 64, Threads, Threads / 32 * 8);
   CUDA.Runtime_Api.Device_Synchronize;

   if Total (0) /= Count * (Count - 1) / 2 then
      raise Program_Error with "wrong total";
   end if;
   Ada.Text_IO.Put_Line ("reduction: ok");
end Main;
