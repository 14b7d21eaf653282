--  The atomic operations on the host. Each is a loop of compare-and-swap.

with Ada.Unchecked_Conversion;
with Interfaces;
with System;

package body CUDA.Atomic_Steps is

   generic
      type Bits is mod <>;
      type Real is digits <>;
      with function Compare_And_Swap
        (Target : System.Address; Expected, Value : Bits) return Bits;
   procedure Update
     (Step : Operation; Target, Expected, Value, Old : System.Address);
   --  Apply for objects of the size of Bits and Real, given their addresses.
   --  It leaves the target's old value in Old.

   procedure Update
     (Step : Operation; Target, Expected, Value, Old : System.Address)
   is
      function To_Real is new Ada.Unchecked_Conversion (Bits, Real);
      function To_Bits is new Ada.Unchecked_Conversion (Real, Bits);

      Expected_Bits : Bits with Import, Volatile, Address => Expected;
      Value_Bits    : Bits with Import, Volatile, Address => Value;
      Old_Bits      : Bits with Import, Volatile, Address => Old;

      Operand : constant Bits := Value_Bits;

      --  With this added, signed numbers compare as unsigned ones do.
      Sign : constant Bits := Bits'Last / 2 + 1;

      function Updated (Before : Bits) return Bits with Inline;
      --  What Step makes of a target that has this value.

      function Updated (Before : Bits) return Bits is
      begin
         case Step is
            when Sum =>
               return Before + Operand;
            when Float_Sum =>
               return To_Bits (To_Real (Before) + To_Real (Operand));
            when Least =>
               return Bits'Min (Before + Sign, Operand + Sign) - Sign;
            when Most =>
               return Bits'Max (Before + Sign, Operand + Sign) - Sign;
            when Least_Unsigned =>
               return Bits'Min (Before, Operand);
            when Most_Unsigned =>
               return Bits'Max (Before, Operand);
            when Both =>
               return Before and Operand;
            when Either =>
               return Before or Operand;
            when Unequal =>
               return Before xor Operand;
            when Swap =>
               return Operand;
            when Swap_If_Equal =>
               return (if Before = Expected_Bits then Operand else Before);
         end case;
      end Updated;

      Guess : Bits := 0;
   begin
      --  A wrong guess stores nothing, and gives the target's value to try.
      loop
         Old_Bits := Compare_And_Swap
           (Target, Expected => Guess, Value => Updated (Guess));
         exit when Old_Bits = Guess;
         Guess := Old_Bits;
      end loop;
   end Update;

   function Swap_32
     (Target : System.Address; Expected, Value : Interfaces.Unsigned_32)
      return Interfaces.Unsigned_32
   with Import, Convention => Intrinsic,
        External_Name => "__sync_val_compare_and_swap_4";

   function Swap_64
     (Target : System.Address; Expected, Value : Interfaces.Unsigned_64)
      return Interfaces.Unsigned_64
   with Import, Convention => Intrinsic,
        External_Name => "__sync_val_compare_and_swap_8";

   procedure Update_32 is new Update (Interfaces.Unsigned_32, Float, Swap_32);
   procedure Update_64 is new Update
     (Interfaces.Unsigned_64, Long_Float, Swap_64);

   function Apply
     (Step : Operation; Target : access Item; Expected, Value : Item)
      return Item
   is
      --  Volatile, since they are read and written as bits.
      Wanted : Item := Expected with Volatile;
      Given  : Item := Value with Volatile;
      Old    : Item with Volatile;
   begin
      if Item'Object_Size = 32 then
         Update_32
           (Step     => Step,
            Target   => Target.all'Address,
            Expected => Wanted'Address,
            Value    => Given'Address,
            Old      => Old'Address);
      else
         Update_64
           (Step     => Step,
            Target   => Target.all'Address,
            Expected => Wanted'Address,
            Value    => Given'Address,
            Old      => Old'Address);
      end if;
      return Old;
   end Apply;

end CUDA.Atomic_Steps;
