package body Data_Types is
   function To_Integer is new Ada.Unchecked_Conversion (Float, Integer);

   function Bits (Item : Float) return Integer_64 is
     (if Item /= Item then Integer_64'Last else Integer_64 (To_Integer (Item)));

   function Digest (Items : Vector) return Integer_64 is
      Hash : Unsigned_32 := 0;
   begin
      for Item of Items loop
         Hash := Hash * 31 + Unsigned_32'Mod (Item);
      end loop;
      return Integer_64 (Hash);
   end Digest;

   procedure Note_Handled (Result : in out Results; Message : String) is
      Length : constant Natural := Natural'Min (Message'Length, Result.Message'Length);
   begin
      Result.Handled := Result.Handled + 1;
      Result.Message := (others => ' ');
      Result.Message (1 .. Length) := Message (Message'First .. Message'First + Length - 1);
   end Note_Handled;
end Data_Types;
