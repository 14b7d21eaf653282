--  Kernels whose threads work together, through the device's API.

with Common; use Common;

package Cooperation is
   procedure Warps (Into : Log_Access) with CUDA_Global;
   --  Each of 64 threads fills eight items of the log.

   procedure Atomics (Into : Log_Access) with CUDA_Global;
   --  For one block. The log gets what its threads have made of ten variables.

   procedure Either_Memory (Into : Log_Access) with CUDA_Global;
   procedure Speak with CUDA_Global;
   pragma Machine_Attribute (Speak, "launch_bounds", 32);
end Cooperation;
