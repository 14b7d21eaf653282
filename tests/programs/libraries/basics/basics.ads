package Basics with Pure is
   function Weighted (Value : Integer) return Integer;
   --  Three times the value. An assertion fails for a negative one.
end Basics;
