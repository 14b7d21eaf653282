--  Kernels on keys. ../cuda_c/lookups.cu has the same ones.

package Lookups is

   type Integers is array (Positive range <>) of Integer;
   type Integers_Access is access all Integers;

   type Key_Table is array (Positive range <>, Positive range <>) of Integer;
   type Key_Table_Access is access all Key_Table;

   Row_Length : constant := 1024;

   procedure Search (Keys, Wanted, Found : Integers_Access) with CUDA_Global;
   --  The index of each wanted key among the ascending Keys, or zero.

   procedure Bitonic_Sort (Keys, Sorted : Key_Table_Access) with CUDA_Global;
   --  Sorts each row of Row_Length keys, in a block of half as many threads.

end Lookups;
