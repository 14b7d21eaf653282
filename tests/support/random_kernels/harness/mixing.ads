--  Words whose bits look random, from which the kernels make values and by which they sum them up.

with Ada.Unchecked_Conversion;
with Interfaces; use Interfaces;

package Mixing is
   subtype Word is Unsigned_64;

   function Mix (Left, Right : Word) return Word;

   function Widen (Seed : Word) return Unsigned_128;
   function Fold (Item : Unsigned_128) return Word;

   --  Any value that so many bits can hold.
   function Signed_Bits (Seed : Word; Bits : Positive) return Integer_64;
   function Wide_Signed_Bits (Seed : Word; Bits : Positive) return Integer_128;

   function To_Unsigned is new Ada.Unchecked_Conversion (Integer_128, Unsigned_128);
end Mixing;
