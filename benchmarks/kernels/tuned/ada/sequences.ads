--  Kernels on texts. ../cuda_c/sequences.cu has the same ones.

with Interfaces; use Interfaces;

package Sequences is

   type Integers is array (Positive range <>) of Integer;
   type Integers_Access is access all Integers;

   type Words is array (Integer range <>) of Unsigned_32;
   type Words_Access is access all Words;

   type Texts is array (Positive range <>, Positive range <>) of Unsigned_8;
   type Texts_Access is access all Texts;
   --  Each column is one text.

   Pattern_Length : constant := 16;

   procedure Checksum (Table : Words_Access; Messages : Texts_Access; Sums : Words_Access)
   with CUDA_Global;
   --  A CRC of 32 bits, by a table whose indices are 0 .. 255.

   procedure Edit_Distance (Patterns, Reads : Texts_Access; Distances : Integers_Access)
   with CUDA_Global;
   --  Levenshtein's distance between each pattern and its read.

end Sequences;
