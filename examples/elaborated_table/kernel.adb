with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device;

package body Kernel is

   Table : Vector (0 .. 359);

   procedure Look_Up (Sines : Vector_Access) is
      Degrees : constant Natural := CUDA.Device.Global_Index;
   begin
      Sines (Degrees) := Table (Degrees mod 360);
   end Look_Up;

begin
   --  This runs on the GPU too, before the host's main, for the GPU's Table.
   for Degrees in Table'Range loop
      Table (Degrees) := Sin (Float (Degrees), Cycle => 360.0);
   end loop;
end Kernel;
