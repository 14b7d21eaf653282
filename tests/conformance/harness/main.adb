with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel;

procedure Main is
   Has_Passed : constant Kernel.Verdict := new Boolean'(False);
begin
   pragma CUDA_Execute (Kernel.Run (Has_Passed), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   Ada.Text_IO.Put_Line (if Has_Passed.all then "PASSED" else "FAILED");
end Main;
