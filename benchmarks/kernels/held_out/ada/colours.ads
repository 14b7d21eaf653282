package Colours is

   subtype Level is Float range 0.0 .. 1.0;

   type Colour is record
      Red, Green, Blue, Alpha : Level;
   end record
   with Alignment => 16;

   function "*" (Weight : Level; Item : Colour) return Colour is
     (Weight * Item.Red, Weight * Item.Green, Weight * Item.Blue,
      Weight * Item.Alpha);

   function Saturated (Value : Float) return Level is (Float'Min (Value, 1.0));

   function "+" (Left, Right : Colour) return Colour is
     (Saturated (Left.Red + Right.Red), Saturated (Left.Green + Right.Green),
      Saturated (Left.Blue + Right.Blue), Saturated (Left.Alpha + Right.Alpha));

end Colours;
