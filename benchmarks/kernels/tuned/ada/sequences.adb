with CUDA.Device; use CUDA.Device;

package body Sequences is

   procedure Checksum (Table : Words_Access; Messages : Texts_Access; Sums : Words_Access) is
      Message : constant Positive := Messages'First (2) + Global_Index;
      Sum     : Unsigned_32 := Unsigned_32'Last;
   begin
      if Message <= Messages'Last (2) then
         for I in Messages'Range (1) loop
            Sum := Table (Integer ((Sum xor Unsigned_32 (Messages (I, Message))) mod 256))
              xor Shift_Right (Sum, 8);
         end loop;
         Sums (Sums'First + Global_Index) := not Sum;
      end if;
   end Checksum;

   procedure Edit_Distance (Patterns, Reads : Texts_Access; Distances : Integers_Access) is
      Pair    : constant Positive := Global_Index + 1;
      Pattern : array (1 .. Pattern_Length) of Unsigned_8;
      Costs   : array (0 .. Pattern_Length) of Natural;

      function Least (A, B, C : Natural) return Natural is
        (Natural'Min (A, Natural'Min (B, C)));
   begin
      if Pair not in Distances'Range then
         return;
      end if;
      for J in Pattern'Range loop
         Pattern (J) := Patterns (J, Pair);
      end loop;
      for J in Costs'Range loop
         Costs (J) := J;
      end loop;
      for I in Reads'Range (1) loop
         declare
            Letter   : constant Unsigned_8 := Reads (I, Pair);
            Diagonal : Natural := Costs (0);
            Above    : Natural;
         begin
            Costs (0) := I;
            for J in Pattern'Range loop
               Above := Costs (J);
               Costs (J) := Least (Above + 1, Costs (J - 1) + 1,
                                   Diagonal + (if Pattern (J) = Letter then 0 else 1));
               Diagonal := Above;
            end loop;
         end;
      end loop;
      Distances (Pair) := Costs (Costs'Last);
   end Edit_Distance;

end Sequences;
