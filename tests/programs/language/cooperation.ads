with Common; use Common;

package Cooperation is
   procedure Warps (Into : Log_Access) with CUDA_Global;
   procedure Atomics (Into : Log_Access) with CUDA_Global;
   procedure Either_Memory (Into : Log_Access) with CUDA_Global;
   procedure Speak with CUDA_Global;
   pragma Machine_Attribute (Speak, "launch_bounds", 32);
end Cooperation;
