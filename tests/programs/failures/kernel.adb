with Ada.Numerics.Elementary_Functions;
with CUDA.Device;

package body Kernel is
   Table   : array (0 .. 3) of Integer := (others => 0) with Volatile;
   Nowhere : access Integer := null with Volatile;

   procedure Fail (How : Fault; Zero : Integer) is
      I : constant Integer := CUDA.Device.Global_Index;
   begin
      if I = 37 or How = Everywhere then
         case How is
            when Index | Unnoticed | Everywhere => Table (I + 4 + Zero) := 1;
            when Overflow => Table (0) := Integer'Last - Zero + I;
            when Assertion => pragma Assert (Zero > 0, "zero is not positive");
            when Own_Exception => raise Too_Odd with "thread" & Integer'Image (I + Zero);
            when Division => Table (0) := I / Zero;
            when Null_Access => Table (0) := Nowhere.all;
            when Root => Table (0) := Integer (Ada.Numerics.Elementary_Functions.Sqrt (Float (Zero - I)));
         end case;
      end if;
   end Fail;
end Kernel;
