package body Mixing is
   function To_Signed is new Ada.Unchecked_Conversion (Unsigned_64, Integer_64);
   function To_Signed is new Ada.Unchecked_Conversion (Unsigned_128, Integer_128);

   function Mix (Left, Right : Word) return Word is
      Product : constant Word := (Rotate_Left (Left, 23) + Right + 1) * 16#9E37_79B9_7F4A_7C15#;
   begin
      return Product xor Shift_Right (Product, 32);
   end Mix;

   function Widen (Seed : Word) return Unsigned_128 is
     (Shift_Left (Unsigned_128 (Mix (Seed, 1)), 64) or Unsigned_128 (Mix (Seed, 2)));

   function Fold (Item : Unsigned_128) return Word is (Mix (Word (Shift_Right (Item, 64)), Word'Mod (Item)));

   function Signed_Bits (Seed : Word; Bits : Positive) return Integer_64 is
     (To_Signed (Shift_Right_Arithmetic (Mix (Seed, 0), 64 - Bits)));

   function Wide_Signed_Bits (Seed : Word; Bits : Positive) return Integer_128 is
     (To_Signed (Shift_Right_Arithmetic (Widen (Seed), 128 - Bits)));
end Mixing;
