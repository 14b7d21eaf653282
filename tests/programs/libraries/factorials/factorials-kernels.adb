with Tuning;

package body Factorials.Kernels is

   --  Two hundred of its frames need more than the default stack.
   function Remainder (Number, Modulus : Integer) return Integer is
      Ballast : array (1 .. 16) of Integer with Volatile;
   begin
      Ballast (1 + Number mod 16) := Number;
      if Number = 0 then
         return 1;
      end if;
      declare
         Below : constant Integer := Remainder (Number - 1, Modulus);
      begin
         return Below * Ballast (1 + Number mod 16) mod Modulus;
      end;
   end Remainder;

   procedure Compute (Number, Modulus : Integer; Result : Result_Access) is
   begin
      Result.all := Remainder (Number, Modulus) + Tuning.Offset.Data;
   end Compute;

end Factorials.Kernels;
