with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernels; use Kernels;

procedure Show is
   function Answer return Integer with Import, Convention => C;

   Found : constant Findings_Access := new Findings;
begin
   pragma CUDA_Execute (Find (Large => Integer'Last, Into => Found), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   Ada.Text_IO.Put_Line
     (Found.Third'Image & Found.Own'Image & Found.Factor'Image
      & Found.Average'Image & Answer'Image);
end Show;
