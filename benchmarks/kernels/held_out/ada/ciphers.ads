--  A stream cipher. ../cuda_c/ciphers.cu has the same kernel.

with Interfaces; use Interfaces;

package Ciphers is

   type Words is array (Positive range <>) of Unsigned_32;
   type Words_Access is access all Words;

   type Block is array (1 .. 16) of Unsigned_32 with Alignment => 16;
   type Blocks is array (Positive range <>) of Block;
   type Blocks_Access is access all Blocks;

   procedure ChaCha20 (Key, Nonce : Words_Access; Input, Output : Blocks_Access)
   with CUDA_Global;
   --  Encrypts or decrypts. Key has eight words and Nonce three. The counter of
   --  a block is its index.

end Ciphers;
