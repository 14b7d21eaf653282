package Precision with Pure is
   type Real is new Long_Float;
end Precision;
