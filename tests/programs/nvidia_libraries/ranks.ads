with CUDA.Driver_Types;

package Ranks is
   procedure Check_Nccl (Stream : CUDA.Driver_Types.Stream_T);
end Ranks;
