with CUDA.Atomic_Steps;

package body CUDA.Atomics is
   use Atomic_Steps;

   --  Only Swap_If_Equal uses the Expected of Apply. The other steps are given
   --  Value there too, as any Item will do.

   package body Integers is
      function Apply is new Atomic_Steps.Apply (Item);

      Signed : constant Boolean := Item'Pos (Item'Base'First) < 0;

      function Add (Target : access Item; Value : Item) return Item is
        (Apply (Sum, Target, Value, Value));

      function Min (Target : access Item; Value : Item) return Item is
        (Apply ((if Signed then Least else Least_Unsigned),
                Target, Value, Value));

      function Max (Target : access Item; Value : Item) return Item is
        (Apply ((if Signed then Most else Most_Unsigned),
                Target, Value, Value));

      function Bit_And (Target : access Item; Value : Item) return Item is
        (Apply (Both, Target, Value, Value));

      function Bit_Or (Target : access Item; Value : Item) return Item is
        (Apply (Either, Target, Value, Value));

      function Bit_Xor (Target : access Item; Value : Item) return Item is
        (Apply (Unequal, Target, Value, Value));

      function Exchange (Target : access Item; Value : Item) return Item is
        (Apply (Swap, Target, Value, Value));

      function Compare_And_Swap
        (Target : access Item; Expected, Value : Item) return Item
      is (Apply (Swap_If_Equal, Target, Expected, Value));
   end Integers;

   package body Floats is
      function Apply is new Atomic_Steps.Apply (Item);

      function Add (Target : access Item; Value : Item) return Item is
        (Apply (Float_Sum, Target, Value, Value));

      function Exchange (Target : access Item; Value : Item) return Item is
        (Apply (Swap, Target, Value, Value));
   end Floats;

end CUDA.Atomics;
