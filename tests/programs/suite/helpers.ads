--  Another unit for kernels to call: records as results, and generics.

package Helpers is

   type Point is record
      X, Y, Z : Float;
   end record;

   type Eight is array (1 .. 8) of Long_Long_Integer;
   type Large is record
      Tag   : Character;
      Items : Eight;
      Where : Point;
   end record;

   function Cross (A, B : Point) return Point;
   function Grown (Seed : Integer) return Large with No_Inline;
   function Ackermann (M, N : Natural) return Natural;

   generic
      type Element is private;
      type List is array (Positive range <>) of Element;
      with function "<" (A, B : Element) return Boolean is <>;
   procedure Sort (Items : in out List);

end Helpers;
