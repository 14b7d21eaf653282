package Factors is
   function Factor return Integer;
end Factors;
