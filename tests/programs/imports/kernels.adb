with Interfaces.C; use Interfaces.C;

package body Kernels is
   function Least (Value : Float; Times : Integer) return Float
   with Import, Convention => C;

   procedure Swap_Ends (Item : in out Interval) with Import, Convention => C;

   function Widened (Item : Interval; By : access constant Float) return Interval
   with Import, Convention => C;

   function Twice (Value : Long_Float) return Long_Float
   with Import, Convention => C;

   function Width_Of (Item : access constant Float) return Integer
   with Import, Convention => C;

   procedure Add_To (Sum : in out Float; Value : access constant Float)
   with Import, Convention => C;

   function Erff (Value : Float) return Float with Import, Convention => C;

   function Count_Ones (Bits : Integer) return Integer
   with Import, Convention => C, External_Name => "__popc";

   function Min (Left, Right : Integer) return Integer
   with Import, Convention => C;

   procedure Add (To : access Float; Value : Float)
   with Import, Convention => C, External_Name => "atomicAdd";

   function Squared (Value : Long_Long_Long_Integer) return Long_Long_Long_Integer
   with Import, Convention => C;

   function Kind_Of (Item : C_bool) return Integer
   with Import, Convention => C;
   function Kind_Of (Item : char) return Integer
   with Import, Convention => C;
   function Kind_Of (Item : signed_char) return Integer
   with Import, Convention => C;
   function Kind_Of (Item : unsigned_char) return Integer
   with Import, Convention => C;
   function Kind_Of (Item : long) return Integer
   with Import, Convention => C;

   function Larger (Left, Right : access constant Float) return access constant Float
   with Import, Convention => C;

   type Quad is record
      X, Y, Z, W : Float;
   end record
   with Convention => C, Alignment => 16;

   function Sum_Of (Item : Quad) return Float with Import, Convention => C;

   procedure Compute (One : Float; Found : Results_Access) is
      By  : aliased constant Float := One;
      Ten : aliased constant Float := 10.0;
   begin
      Found.Scaled := Least (One, 4);
      Found.Swapped := (One, 2.0);
      Swap_Ends (Found.Swapped);
      Found.Wide := Widened ((3.0, 5.0), By'Access);
      Found.Doubled := Twice (Long_Float (One) + 0.5);
      Found.Width := Width_Of (By'Access);
      Found.Added := 2.0;
      Add_To (Found.Added, By'Access);
      Found.Error_Function := Erff (One);
      Found.Ones := Count_Ones (-Integer (One));
      Found.Smaller := Min (-Integer (One), 5);
      Add (Found.Sum'Access, One);
      Found.Square := Squared (Long_Long_Long_Integer (One) + 2**40);
      Found.Kinds :=
        (Kind_Of (C_bool'(True)), Kind_Of (char'('a')), Kind_Of (signed_char'(1)),
         Kind_Of (unsigned_char'(1)), Kind_Of (long'(1)));
      Found.Quad_Sum := Sum_Of ((One, 2.0, 3.0, 4.0));
      Found.Largest := Larger (By'Access, Ten'Access).all;
   end Compute;
end Kernels;
