package Precision with Pure is
   type Real is new Float;
end Precision;
