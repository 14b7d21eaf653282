--  test_debugging.py runs this under gdb, and stops at the lines whose comments have a name in brackets.
with CUDA.Device_Arrays;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with K;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Integer, Float, K.Vector);
   function View is new Vectors.View (K.Vector_Access);
   Data : constant Vectors.Device_Array := Vectors.To_Device ((2 => 0.5, 3 => 1.5, 4 => 2.5));
begin
   K.Counter := -1;
   K.Unused := -2;
   pragma CUDA_Execute (K.Run (42, View (Data)), 1, 1);
   pragma CUDA_Execute (K.Exchange, 1, 2);
   Device_Synchronize;  --  [host]
end Main;
