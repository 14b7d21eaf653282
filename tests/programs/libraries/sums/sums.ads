package Sums is
   type Numbers is array (Positive range <>) of Integer;

   function Weighted_Sum (Items : Numbers) return Integer;
   --  Of each item's weighted square, plus the offset. At most 32 items.
end Sums;
