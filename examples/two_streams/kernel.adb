with CUDA.Device;

package body Kernel is

   procedure Multiply (Values : Vector_Access; By : Integer) is
      Item : Integer renames Values (Values'First + CUDA.Device.Global_Index);
   begin
      Item := Item * By;
   end Multiply;

end Kernel;
