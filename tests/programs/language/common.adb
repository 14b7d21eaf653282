with Ada.Text_IO;

package body Common is
   procedure Expect (Fact : Boolean; What : String) is
   begin
      if not Fact then
         Failures := Failures + 1;
         Ada.Text_IO.Put_Line ("WRONG: " & What);
      end if;
   end Expect;
end Common;
