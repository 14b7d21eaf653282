package body Factors is
   function Factor return Integer is (2);
end Factors;
