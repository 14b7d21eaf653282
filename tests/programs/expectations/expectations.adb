with Ada.Command_Line;
with Ada.Text_IO;

package body Expectations is
   All_Held : Boolean := True;

   procedure Expect (Fact : Boolean; What : String) is
   begin
      if not Fact then
         All_Held := False;
         Ada.Text_IO.Put_Line ("WRONG: " & What);
      end if;
   end Expect;

   procedure Conclude (Program : String) is
   begin
      if All_Held then
         Ada.Text_IO.Put_Line (Program & ": ok");
      else
         Ada.Command_Line.Set_Exit_Status (Ada.Command_Line.Failure);
      end if;
   end Conclude;
end Expectations;
