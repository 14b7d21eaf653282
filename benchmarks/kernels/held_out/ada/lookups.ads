--  Kernels on keys. ../cuda_c/lookups.cu has the same ones.

package Lookups is

   type Integers is array (Positive range <>) of Integer;
   type Integers_Access is access all Integers;

   procedure Search (Keys, Wanted, Found : Integers_Access) with CUDA_Global;
   --  The index of each wanted key among the ascending Keys, or zero.

end Lookups;
