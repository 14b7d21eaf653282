with Ada.Unchecked_Conversion;
with CUDA.Atomics;
with CUDA.Device;

package body Atomic_Built_Ins is
   procedure Try_1 (Found : On_1.Findings_Access) is
   begin
      On_1.Run (Found.all);
   end Try_1;

   procedure Try_2 (Found : On_2.Findings_Access) is
   begin
      On_2.Run (Found.all);
   end Try_2;

   procedure Try_4 (Found : On_4.Findings_Access) is
   begin
      On_4.Run (Found.all);
   end Try_4;

   procedure Try_8 (Found : On_8.Findings_Access) is
   begin
      On_8.Run (Found.all);
   end Try_8;

   package On_Bits is new CUDA.Atomics.Integers (Bits);
   function To_Bits is new Ada.Unchecked_Conversion (Float, Bits);

   procedure Raise_Peak (Scale : Float; Peak : Bits_Access) is
      Old : Bits;
   begin
      Old := On_Bits.Max (Peak, To_Bits (abs (Scale * Float (CUDA.Device.Global_Index))));
   end Raise_Peak;
end Atomic_Built_Ins;
