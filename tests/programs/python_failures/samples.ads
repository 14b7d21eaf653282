--  The scripts of this folder expect the numbers of the body's lines that fail.

package Samples is
   type Numbers is array (Natural range <>) of Integer;
   type Numbers_Access is access all Numbers;

   Bad_Sample : exception;

   procedure Sum_Up_To_Each (Items : Numbers_Access) with CUDA_Global;
   --  Replaces each N by 1 + 2 + ... + N, found by recursion.
end Samples;
