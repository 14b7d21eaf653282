with CUDA.Copying;
with CUDA.Driver_Types;
with CUDA.Runtime_Api;
with CUDA.Stddef;
with System;

package body CUDA.Constant_Memory is

   procedure Set (Value : Item) is
      --  CUDA knows the device's copy by the address of the host's.
      Symbol    : constant System.Address := Data'Address;
      Bytes     : constant Natural := Data'Size / System.Storage_Unit;
      No_Offset : constant := 0;
   begin
      Data := Value;
      Runtime_Api.Memcpy_To_Symbol
        (Symbol, Data'Address, Stddef.Size_T (Bytes), No_Offset,
         Driver_Types.Memcpy_Host_To_Device);
      Copying.Wait_For_Arrival;
   end Set;

end CUDA.Constant_Memory;
