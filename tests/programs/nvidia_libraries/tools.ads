with CUDA.Driver_Types;

package Tools is
   procedure Check_Link_Error;
   procedure Check_Linked_Cubin;
   procedure Check_Linked_Kernel;
   procedure Check_Nvml;

   procedure Check_Nvtx (Stream : CUDA.Driver_Types.Stream_T);
   --  It needs libnvtx_tool.so, of nvtx_tool.c, where the loader finds it.
end Tools;
