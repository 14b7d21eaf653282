with CUDA.Runtime_Api;
with Kernels; use Kernels;

function Status return Integer is
   Found : constant Findings_Access := new Findings;
begin
   pragma CUDA_Execute (Find (Found, 1), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   return Found.Own;
end Status;
