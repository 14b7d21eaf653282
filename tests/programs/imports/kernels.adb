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

   procedure Compute (One : Float; Found : Results_Access) is
      By : aliased constant Float := One;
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
   end Compute;
end Kernels;
