--  `bindgen build` takes this unit from one of two folders.

package CUDA_Checks is
   pragma Pure;
   Enabled : constant Boolean := False;
end CUDA_Checks;
