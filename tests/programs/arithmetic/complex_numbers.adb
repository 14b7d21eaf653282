with Ada.Numerics.Long_Complex_Elementary_Functions;

package body Complex_Numbers is
   Quarter_Turns : constant array (0 .. 3) of Complex := ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0));

   type Flagged is record
      Flag  : Character;
      Value : Complex;
   end record;
   for Flagged use record
      Flag  at 0 range 0 .. 7;
      Value at 1 range 0 .. 63;
   end record;

   procedure Swap_Halves (Item : in out Flagged) with No_Inline is
   begin
      Item.Value := (Item.Value.Im, Item.Value.Re);
   end Swap_Halves;

   procedure Compute (Z : Complex; Turns : Natural; Into : Results_Access) is
      Packed : Flagged := ('z', Z);
      Copy   : Complex := Z;
   begin
      Into.Product := Z * (1.0, -2.0);
      Into.Quotient := Z / (0.0, 2.0);
      Into.Power := Z**Turns;
      Into.From_Table := Quarter_Turns (Turns mod 4);
      Copy.Im := Float (Turns);
      Into.Half_Assigned := Copy;
      Swap_Halves (Packed);
      Into.From_Packed := Packed.Value;
      Into.Long_Root := Ada.Numerics.Long_Complex_Elementary_Functions.Sqrt ((Long_Float (Z.Re), Long_Float (Z.Im)));
      Into.Is_Equal := Z = (3.0, 4.0);
      Into.Is_Different := Z /= Copy;
   end Compute;
end Complex_Numbers;
