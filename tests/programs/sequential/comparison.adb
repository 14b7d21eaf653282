with CUDA.Device;
with CUDA.Runtime_Api;
with CUDA.Storage_Pools;
with Expectations; use Expectations;

package body Comparison is
   Threads : constant := 40;

   type Log_Array is array (0 .. 2 * Threads - 1) of aliased Log;
   type Log_Array_Access is access Log_Array
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Kernel (All_Logs : Log_Array_Access; One : Integer);
   pragma Machine_Attribute (Kernel, "cuda_global");

   procedure Kernel (All_Logs : Log_Array_Access; One : Integer) is
   begin
      Scenario (All_Logs (CUDA.Device.Global_Index)'Unchecked_Access, One);
   end Kernel;

   function Text_Of (Item : Log) return String is
     (Item.Text (1 .. Item.Length));

   procedure Check is
      On_Host   : constant Log_Access := new Log;
      On_Device : constant Log_Array_Access := new Log_Array;
   begin
      Scenario (On_Host, 1);
      Expect (On_Host.Length > 0, Name & " has something to say");
      pragma CUDA_Execute (Kernel (On_Device, 1), 2, Threads);
      CUDA.Runtime_Api.Device_Synchronize;
      for Each of On_Device.all loop
         if Text_Of (Each) /= Text_Of (On_Host.all) then
            Expect (False, Name & ASCII.LF & "host:   " & Text_Of (On_Host.all)
                           & ASCII.LF & "device: " & Text_Of (Each));
            return;
         end if;
      end loop;
   end Check;
end Comparison;
