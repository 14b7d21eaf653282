--  Counts characters with atomics in shared and in global memory.

with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   Text     : constant Text_Access := new String (1 .. 500_000);
   Result   : constant Counts_Access := new Counts'(others => 0);
   Expected : Counts := (others => 0);
begin
   for I in Text'Range loop
      Text (I) := Character'Val ((I mod 1009)**2 mod 256);
      Expected (Text (I)) := Expected (Text (I)) + 1;
   end loop;

   pragma CUDA_Execute (Count (Text, Result), 32, Counts'Length);
   CUDA.Runtime_Api.Device_Synchronize;

   if Result.all /= Expected then
      raise Program_Error with "wrong counts";
   end if;
   Ada.Text_IO.Put_Line ("histogram: ok");
end Main;
