with CUDA.Copying;
with CUDA.Driver_Types;
with CUDA.Runtime_Api;
with CUDA.Stddef;

package body CUDA.Constant_Memory is

   procedure Set (Value : Item) is
   begin
      Data := Value;
      Runtime_Api.Memcpy_To_Symbol
        (Data'Address, Data'Address, Stddef.Size_T (Natural'(Data'Size / 8)),
         0, Driver_Types.Memcpy_Host_To_Device);
      Copying.Wait_For_Arrival;
   end Set;

end CUDA.Constant_Memory;
