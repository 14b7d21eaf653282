package Filters is

   type Matrix is array (Natural range <>, Natural range <>) of Float;
   type Source is access constant Matrix;
   type Target is access all Matrix;

   type Limits is record
      Low, High : Float;
   end record;

   procedure Clamp (From : Source; Into : Target; Within : Limits)
   with CUDA_Global;
   --  One block takes each row.

end Filters;
