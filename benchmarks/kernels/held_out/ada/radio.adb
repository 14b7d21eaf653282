with CUDA.Device;

package body Radio is

   type State is mod 2**4;
   --  The last four bits that the encoder took. The newest is the lowest.

   type Register is mod 2**5;
   --  A state, and above it the bit that has just left.

   First_Taps  : constant Register := 2#11001#;
   Second_Taps : constant Register := 2#11011#;

   type Costs is array (State) of Integer;
   type State_Set is array (State) of Boolean with Pack;

   Unreachable : constant := 1_000_000;

   function Is_Odd (Bits : Register) return Boolean is
      Result : Boolean := False;
   begin
      for Place in 0 .. 4 loop
         Result := Result xor (Bits and 2**Place) /= 0;
      end loop;
      return Result;
   end Is_Odd;

   function Cost (Heard : Soft_Bit; Sent_One : Boolean) return Integer is
     (Integer (if Sent_One then Heard else -Heard));

   function Cost (Heard : Symbol; Sent : Register) return Integer is
     (Cost (Heard.First, Is_Odd (Sent and First_Taps))
      + Cost (Heard.Second, Is_Odd (Sent and Second_Taps)));

   procedure Viterbi_Decode (Received : Symbol_Table_Access; Decoded : Bit_Table_Access) is
      Frame      : constant Positive := CUDA.Device.Global_Index + 1;
      Best       : Costs := (0 => 0, others => Unreachable);
      From_Upper : array (1 .. Frame_Length) of State_Set;
      Current    : State := 0;
   begin
      if Frame not in Received'Range (2) then
         return;
      end if;
      for Step in From_Upper'Range loop
         declare
            Heard   : constant Symbol := Received (Step, Frame);
            Before  : constant Costs := Best;
            Choices : State_Set := (others => False);
         begin
            for S in State loop
               declare
                  Lower : constant Integer := Before (S / 2) + Cost (Heard, Register (S));
                  Upper : constant Integer :=
                    Before (S / 2 + 8) + Cost (Heard, Register (S) + 16);
               begin
                  Best (S) := Integer'Min (Lower, Upper);
                  Choices (S) := Upper < Lower;
               end;
            end loop;
            From_Upper (Step) := Choices;
         end;
      end loop;
      for Step in reverse From_Upper'Range loop
         Decoded (Step, Frame) := Bit (Current mod 2);
         Current := Current / 2 + (if From_Upper (Step) (Current) then 8 else 0);
      end loop;
   end Viterbi_Decode;

end Radio;
