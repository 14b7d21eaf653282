with CUDA.Device;

package body Addition is
   procedure Add (A, B, Sum : Vector_Access) is
      I : constant Natural := CUDA.Device.Global_Index;
   begin
      if I in Sum'Range then
         Sum (I) := A (I) + B (I);
      end if;
   end Add;
end Addition;
