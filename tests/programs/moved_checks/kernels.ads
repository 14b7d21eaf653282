with CUDA.Storage_Pools;

package Kernels is
   type Integers is array (Integer range <>) of Integer;
   type Numbers is access Integers with Storage_Pool => CUDA.Storage_Pools.Managed;

   Threads : constant := 64;
   Rounds  : constant := 5;

   procedure Meet (Items, Sums : Numbers) with CUDA_Global;
   --  Thread T reads the items after T if Sums (-1 - T) is 1, in Sums (T) rounds.
   --  Where Items is too short for some threads, the guard of the loop is false
   --  in those alone, and the two copies of the loop must meet at its barriers.

   procedure Gather (Items, Left, Right, Result : Numbers) with CUDA_Global;
   --  Result (1) counts the iterations that have ended when a check fails, and
   --  Result (2) is the line of that check.

   Left_Line  : constant := 35;
   Right_Line : constant := 36;
   --  The lines of the body at which Gather indexes by Left and by Right.

   procedure Loop_From (First : Integer; From_Table : Boolean; Result : Numbers)
   with CUDA_Global;
   --  Result (1) is 1 if the range of a loop has raised.

   procedure Fill_Slice (First, Count : Integer; Result : Numbers) with CUDA_Global;
   --  The same for the bounds of a slice, which GNAT first computes unchecked.

   type Repetition is (After_Handler, In_Target, In_Other_Arm, After_Untaken_Arm, After_Alias);

   procedure Repeat_Check (Place : Integer; How : Repetition; Flag : Boolean; Result : Numbers)
   with CUDA_Global;
   --  Each has a check that looks like one before it. Result (1) is 1 if it has raised.

   type Root_Test is (Above_Zero, Above_Less, Either, Changed, Second_Of_Two, Earlier_Round);

   function Root_Of (Value : Float; Test : Root_Test; Flag : Boolean) return Float
   with No_Inline;
   --  Each test comes before Sqrt, and all but the first let some negative number through.

   procedure Take_Root (Value : Float; Test : Root_Test; Flag : Boolean; Result : Numbers)
   with CUDA_Global;
   --  Result (1) is the root, or -1 if Sqrt has raised.

   type Roundings is record
      Floor, Ceiling, Truncation, Rounding, Unbiased, Signed, Least, Greatest : Float;
   end record;
   type Roundings_Access is access Roundings
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   function Roundings_Of (Value, Other : Float) return Roundings;
   procedure Round (Value, Other : Float; Result : Roundings_Access) with CUDA_Global;
end Kernels;
