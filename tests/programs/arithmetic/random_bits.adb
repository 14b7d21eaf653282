package body Random_Bits is
   State : Unsigned_64 := 1;

   --  The upper half of Knuth's linear congruential generator.
   function Next_Word return Unsigned_128 is
   begin
      State := State * 6364136223846793005 + 1442695040888963407;
      return Unsigned_128 (Shift_Right (State, 32));
   end Next_Word;

   function Next (Width : Natural) return Unsigned_128 is
      Result : Unsigned_128 := 0;
   begin
      for Word in 1 .. 4 loop
         Result := Shift_Left (Result, 32) or Next_Word;
      end loop;
      return Shift_Right (Result, 128 - Width);
   end Next;

   function Below (Limit : Positive) return Natural is (Natural (Next_Word mod Unsigned_128 (Limit)));
end Random_Bits;
