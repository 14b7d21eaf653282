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

   procedure Update
     (Step : Operation; Target, Expected, Value, Old : System.Address)
   is
      function To_Real is new Ada.Unchecked_Conversion (Bits, Real);
      function To_Bits is new Ada.Unchecked_Conversion (Real, Bits);

      Sign   : constant Bits := Bits'Last / 2 + 1;
      Wanted : Bits with Import, Volatile, Address => Expected;
      Given  : Bits with Import, Volatile, Address => Value;
      Result : Bits with Import, Volatile, Address => Old;
      New_One : constant Bits := Given;
      Before  : Bits := 0;
   begin
      loop
         Result := Compare_And_Swap
           (Target, Before,
            (case Step is
                when Sum => Before + New_One,
                when Float_Sum =>
                   To_Bits (To_Real (Before) + To_Real (New_One)),
                when Least => Bits'Min (Before + Sign, New_One + Sign) - Sign,
                when Most => Bits'Max (Before + Sign, New_One + Sign) - Sign,
                when Least_Unsigned => Bits'Min (Before, New_One),
                when Most_Unsigned => Bits'Max (Before, New_One),
                when Both => Before and New_One,
                when Either => Before or New_One,
                when Unequal => Before xor New_One,
                when Swap => New_One,
                when Swap_If_Equal =>
                  (if Before = Wanted then New_One else Before)));
         exit when Result = Before;
         Before := Result;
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
         Update_32 (Step, Target.all'Address, Wanted'Address, Given'Address,
                    Old'Address);
      else
         Update_64 (Step, Target.all'Address, Wanted'Address, Given'Address,
                    Old'Address);
      end if;
      return Old;
   end Apply;

end CUDA.Atomic_Steps;
