--  Adds two vectors in device memory.

with Ada.Text_IO;
with CUDA.Device_Arrays;
with Kernel; use Kernel;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
   function View is new Vectors.View (Vector_Access);

   Count   : constant := 100_000;
   Threads : constant := 256;

   A, B, Sum : Vector (0 .. Count - 1);
begin
   for I in Sum'Range loop
      A (I) := Float (I);
      B (I) := 2.0 * Float (I);
   end loop;

   declare
      use Vectors;
      GPU_A   : constant Device_Array := To_Device (A);
      GPU_B   : constant Device_Array := To_Device (B);
      GPU_Sum : constant Device_Array := Allocate (Sum'First, Sum'Last);
   begin
      pragma CUDA_Execute
        (Add (View (GPU_A), View (GPU_B), View (GPU_Sum)),
         (Count + Threads - 1) / Threads, Threads);
      GPU_Sum.Copy_To (Sum);
   end;

   if (for some I in Sum'Range => Sum (I) /= A (I) + B (I)) then
      raise Program_Error with "wrong sum";
   end if;
   Ada.Text_IO.Put_Line ("vector add: ok");
end Main;
