with Basics;
with CUDA.Device;
with CUDA.Device_Arrays;
with CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with Tuning;

package body Sums is
   type Numbers_Access is access all Numbers;

   package Arrays is new CUDA.Device_Arrays (Positive, Integer, Numbers);
   function View is new Arrays.View (Numbers_Access);

   subtype Block_Of_Numbers is Numbers (1 .. 32);
   package Terms is new CUDA.Shared_Memory (Block_Of_Numbers);

   --  The device elaborates this.
   Signed_Squares : array (-9 .. 9) of Integer;

   procedure Add_Up (Items, Total : Numbers_Access) with CUDA_Global;

   procedure Add_Up (Items, Total : Numbers_Access) is
      Own : constant Positive := CUDA.Device.Global_Index + 1;
   begin
      Terms.Data (Own) := Basics.Weighted (Signed_Squares (Items (Own)));
      CUDA.Runtime_Api.Sync_Threads;
      if Own = 1 then
         Total (1) := Tuning.Offset.Data;
         for Index in Items'Range loop
            Total (1) := Total (1) + Terms.Data (Index);
         end loop;
      end if;
   end Add_Up;

   function Weighted_Sum (Items : Numbers) return Integer is
      Input  : constant Arrays.Device_Array := Arrays.To_Device (Items);
      Output : constant Arrays.Device_Array := Arrays.Allocate (1, 1);
   begin
      pragma CUDA_Execute
        (Add_Up (Total => View (Output), Items => View (Input)), 1, Items'Length);
      return Output.To_Host (1);
   end Weighted_Sum;
begin
   for Number in Signed_Squares'Range loop
      Signed_Squares (Number) := Number * abs Number;
   end loop;
end Sums;
