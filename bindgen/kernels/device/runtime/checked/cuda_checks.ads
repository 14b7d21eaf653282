--  Whether the elementary functions check their arguments. `bindgen build`
--  takes this unit from ../unchecked instead if checks are turned off.

package CUDA_Checks is
   pragma Pure;
   Enabled : constant Boolean := True;
end CUDA_Checks;
