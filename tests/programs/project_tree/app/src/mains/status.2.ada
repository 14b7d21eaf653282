with CUDA.Runtime_Api;
with Kernels; use Kernels;
with Steps;

function Status return Integer is
   Found : constant Findings_Access := new Findings;
begin
   pragma CUDA_Execute (Steps.Idle, 1, 1);
   pragma CUDA_Execute (Find (Found, 1), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   return Found.Own;
end Status;
