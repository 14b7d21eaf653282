--  The atomic operations on the device, as calls of ../prelude/intrinsics.cuh.

with Interfaces;
with System;

package body CUDA.Atomic_Steps is

   function Apply
     (Step : Operation; Target : access Item; Expected, Value : Item)
      return Item
   is
      subtype Bits is Interfaces.Unsigned_64;

      function Update
        (Step, Bytes : Natural; Target : access Item; Expected, Value : Bits)
         return Bits
      with Import, Convention => C, External_Name => "cuda_atomic";

      --  Unchecked_Conversion would go by Item'Size, and not copy all that is
      --  stored.
      function Copied
        (To, From : System.Address; Bytes : Bits) return System.Address
      with Import, Convention => Intrinsic,
           External_Name => "__builtin_memcpy";

      Bytes         : constant Natural := Item'Object_Size / 8;
      Expected_Bits : Bits := 0;
      Value_Bits    : Bits := 0;
      Old_Bits      : Bits;
      Old           : Item;
      Unused        : System.Address;
   begin
      Unused := Copied (Expected_Bits'Address, Expected'Address, Bits (Bytes));
      Unused := Copied (Value_Bits'Address, Value'Address, Bits (Bytes));
      Old_Bits := Update
        (Step     => Operation'Pos (Step),
         Bytes    => Bytes,
         Target   => Target.all'Access,  --  For the check against null.
         Expected => Expected_Bits,
         Value    => Value_Bits);
      Unused := Copied (Old'Address, Old_Bits'Address, Bits (Bytes));
      return Old;
   end Apply;

end CUDA.Atomic_Steps;
