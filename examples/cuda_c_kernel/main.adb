--  Launches a kernel in CUDA C. The build writes Saxpy_Cu from saxpy.cu.

with Ada.Text_IO;
with CUDA.Device_Arrays;
with Saxpy_Cu;

procedure Main is
   type Vector is array (Positive range <>) of Float;
   package Vectors is new CUDA.Device_Arrays (Positive, Float, Vector);

   X : constant Vectors.Device_Array := Vectors.To_Device ((1.0, 2.0, 3.0));
   Y : constant Vectors.Device_Array := Vectors.Allocate (1, 3);
begin
   pragma CUDA_Execute
     (Saxpy_Cu.Apply
        (Count => 3, Line => (Slope => 2.0, Offset => 0.5),
         X => X.First_Element, Y => Y.First_Element),
      1, 32);

   if Y.To_Host /= (2.5, 4.5, 6.5) then
      raise Program_Error with "wrong line";
   end if;
   Ada.Text_IO.Put_Line ("CUDA C kernel: ok");
end Main;
