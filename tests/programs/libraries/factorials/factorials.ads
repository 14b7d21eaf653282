package Factorials is
   Too_Large : exception;

   function Factorial (Number : Natural; Modulus : Positive) return Integer;
   --  The remainder of the factorial, plus the offset.
end Factorials;
