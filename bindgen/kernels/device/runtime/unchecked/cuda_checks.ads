--  Whether the elementary functions check their arguments. `bindgen build`
--  takes this unit from ../checked instead unless checks are turned off.

package CUDA_Checks is
   pragma Pure;
   Enabled : constant Boolean := False;
end CUDA_Checks;
