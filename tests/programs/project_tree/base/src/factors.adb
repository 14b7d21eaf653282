package body Factors is
   function Factor return Integer is (1);
end Factors;
