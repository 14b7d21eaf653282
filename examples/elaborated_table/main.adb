--  Reads a table that a package's elaboration filled on the GPU.

with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   Sines : constant Vector_Access := new Vector (0 .. 1023);
begin
   pragma CUDA_Execute (Look_Up (Sines), 4, 256);
   CUDA.Runtime_Api.Device_Synchronize;

   if (for some I in Sines'Range =>
         abs (Sines (I) - Sin (Float (I), Cycle => 360.0)) > 1.0E-6)
   then
      raise Program_Error with "wrong sines";
   end if;
   Ada.Text_IO.Put_Line ("elaborated table: ok");
end Main;
