--  Atomic operations on any type of four or eight bytes, in global or shared
--  memory. CUDA.Device_Atomic_Functions has the usual instances.
--  Each returns the old value, and orders no other access to memory.

package CUDA.Atomics is
   pragma Pure;

   generic
      type Item is (<>);
   package Integers is
      pragma Compile_Time_Error
        (Item'Object_Size not in 32 | 64, "atomics need four or eight bytes");

      function Add (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Min (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Max (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Bit_And (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Bit_Or (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Bit_Xor (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Exchange (Target : access Item; Value : Item) return Item
      with Inline_Always;

      function Compare_And_Swap
        (Target : access Item; Expected, Value : Item) return Item
      with Inline_Always;
   end Integers;

   generic
      type Item is digits <>;
   package Floats is
      pragma Compile_Time_Error
        (Item'Object_Size not in 32 | 64, "atomics need four or eight bytes");

      function Add (Target : access Item; Value : Item) return Item
      with Inline_Always;
      function Exchange (Target : access Item; Value : Item) return Item
      with Inline_Always;
   end Floats;

end CUDA.Atomics;
