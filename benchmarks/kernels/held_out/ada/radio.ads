--  Error correction in a receiver. ../cuda_c/radio.cu has the same kernel.

package Radio is

   Frame_Length : constant := 228;

   type Bit is mod 2 with Size => 8;

   type Soft_Bit is range -127 .. 127 with Size => 8;
   --  Positive for a likely zero, and negative for a likely one.

   type Symbol is record
      First, Second : Soft_Bit;
   end record
   with Alignment => 2;

   --  By step and frame.

   type Symbol_Table is array (Positive range <>, Positive range <>) of Symbol;
   type Symbol_Table_Access is access all Symbol_Table;

   type Bit_Table is array (Positive range <>, Positive range <>) of Bit;
   type Bit_Table_Access is access all Bit_Table;

   procedure Viterbi_Decode (Received : Symbol_Table_Access; Decoded : Bit_Table_Access)
   with CUDA_Global;
   --  The likeliest bits of each frame, in a convolutional code of rate 1/2 with
   --  16 states. The encoder starts and ends a frame in state zero.

end Radio;
