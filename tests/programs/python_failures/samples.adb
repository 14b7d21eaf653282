with CUDA.Device;
with CUDA.Runtime_Api;

package body Samples is
   function Sum_Up_To (Last : Natural) return Natural is
     (if Last = 0 then 0 else Last + Sum_Up_To (Last - 1));

   procedure Sum_Up_To_Each (Items : Numbers_Access) is
      Own : Integer renames Items (CUDA.Device.Global_Index);
   begin
      if Own < 0 then
         raise Bad_Sample with Own'Image;
      end if;
      CUDA.Runtime_Api.Sync_Threads;
      Own := Sum_Up_To (Own);
   end Sum_Up_To_Each;
end Samples;
