with CUDA.Device;

package body Ciphers is

   procedure Quarter_Round (A, B, C, D : in out Unsigned_32) is
   begin
      A := A + B;
      D := Rotate_Left (D xor A, 16);
      C := C + D;
      B := Rotate_Left (B xor C, 12);
      A := A + B;
      D := Rotate_Left (D xor A, 8);
      C := C + D;
      B := Rotate_Left (B xor C, 7);
   end Quarter_Round;

   function Key_Stream (Start : Block) return Block is
      State : Block := Start;
   begin
      for Double_Round in 1 .. 10 loop
         Quarter_Round (State (1), State (5), State (9), State (13));
         Quarter_Round (State (2), State (6), State (10), State (14));
         Quarter_Round (State (3), State (7), State (11), State (15));
         Quarter_Round (State (4), State (8), State (12), State (16));
         Quarter_Round (State (1), State (6), State (11), State (16));
         Quarter_Round (State (2), State (7), State (12), State (13));
         Quarter_Round (State (3), State (8), State (9), State (14));
         Quarter_Round (State (4), State (5), State (10), State (15));
      end loop;
      for K in State'Range loop
         State (K) := State (K) + Start (K);
      end loop;
      return State;
   end Key_Stream;

   function "xor" (Left, Right : Block) return Block is
      Result : Block;
   begin
      for K in Result'Range loop
         Result (K) := Left (K) xor Right (K);
      end loop;
      return Result;
   end "xor";

   procedure ChaCha20 (Key, Nonce : Words_Access; Input, Output : Blocks_Access) is
      I     : constant Positive := CUDA.Device.Global_Index + 1;
      Start : Block;
   begin
      if I not in Input'Range then
         return;
      end if;
      Start (1 .. 4) := (16#6170_7865#, 16#3320_646E#, 16#7962_2D32#, 16#6B20_6574#);
      for K in 1 .. 8 loop
         Start (4 + K) := Key (K);
      end loop;
      Start (13) := Unsigned_32 (I);
      for K in 1 .. 3 loop
         Start (13 + K) := Nonce (K);
      end loop;
      Output (I) := Input (I) xor Key_Stream (Start);
   end ChaCha20;

end Ciphers;
