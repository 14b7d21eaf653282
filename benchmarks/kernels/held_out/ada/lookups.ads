--  Kernels on keys and texts. ../cuda_c/lookups.cu has the same ones.

with Interfaces; use Interfaces;

package Lookups is

   type Integers is array (Positive range <>) of Integer;
   type Integers_Access is access all Integers;

   type Words is array (Integer range <>) of Unsigned_32;
   type Words_Access is access all Words;

   type Texts is array (Positive range <>, Positive range <>) of Unsigned_8;
   type Texts_Access is access all Texts;
   --  Each column is one text.

   Pattern_Length : constant := 16;

   procedure Search (Keys, Wanted, Found : Integers_Access) with CUDA_Global;
   --  The index of each wanted key among the ascending Keys, or zero.

   procedure Checksum (Table : Words_Access; Messages : Texts_Access; Sums : Words_Access)
   with CUDA_Global;
   --  A CRC of 32 bits, by a table whose indices are 0 .. 255.

   procedure Edit_Distance (Patterns, Reads : Texts_Access; Distances : Integers_Access)
   with CUDA_Global;
   --  Levenshtein's distance between each pattern and its read.

end Lookups;
