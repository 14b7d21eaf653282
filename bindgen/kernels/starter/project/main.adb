with Ada.Text_IO;
with CUDA.Device_Arrays;
with Kernels; use Kernels;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
   function View is new Vectors.View (Vector_Access);

   Threads : constant := 256;
   Values  : Vector (0 .. 999);
begin
   for Index in Values'Range loop
      Values (Index) := Float (Index);
   end loop;

   declare
      On_GPU : constant Vectors.Device_Array := Vectors.To_Device (Values);
      Blocks : constant Positive := (Values'Length + Threads - 1) / Threads;
   begin
      pragma CUDA_Execute (Scale (View (On_GPU), 2.0), Blocks, Threads);
      On_GPU.Copy_To (Values);
   end;

   if (for some I in Values'Range => Values (I) /= 2.0 * Float (I)) then
      raise Program_Error with "the kernel's result is wrong";
   end if;
   Ada.Text_IO.Put_Line ("The kernel doubled every value.");
end Main;
