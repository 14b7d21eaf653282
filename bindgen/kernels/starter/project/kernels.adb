with CUDA.Device;

package body Kernels is

   --  Each thread takes one element.
   procedure Scale (Values : Vector_Access; Factor : Float) is
      Index : constant Natural := CUDA.Device.Global_Index;
   begin
      if Index in Values'Range then
         Values (Index) := Factor * Values (Index);
      end if;
   end Scale;

end Kernels;
