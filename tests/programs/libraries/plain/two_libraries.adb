with Ada.Exceptions; use Ada.Exceptions;
with Ada.Strings.Fixed;
with Ada.Text_IO;
with Factorials;
with Sums;
with Tuning;

procedure Two_Libraries is
   procedure Expect (What : String; Got, Wanted : Integer) is
   begin
      if Got /= Wanted then
         raise Program_Error with What & " gave" & Got'Image;
      end if;
   end Expect;

   procedure Expect_Text (Error : Exception_Occurrence; Text : String) is
   begin
      if Ada.Strings.Fixed.Index (Exception_Message (Error), Text) = 0 then
         raise Program_Error with Exception_Message (Error);
      end if;
   end Expect_Text;
begin
   for Offset in 0 .. 1 loop
      Tuning.Offset.Set (1000 * Offset);
      Expect ("the sum", Sums.Weighted_Sum ((1, 2, 3)), 42 + 1000 * Offset);

      --  By Wilson's theorem, as 211 is prime.
      Expect ("the factorial", Factorials.Factorial (210, 211), 210 + 1000 * Offset);
   end loop;

   --  This library survives a failure, and both go on working.
   begin
      Expect ("an overflow", Factorials.Factorial (20, Integer'Last), -1);
   exception
      when Error : Factorials.Too_Large =>
         Expect_Text (Error, "factorials-kernels.adb:16");
   end;
   Expect ("the later factorial", Factorials.Factorial (4, 100), 1024);
   Expect ("the later sum", Sums.Weighted_Sum ((1 => 2)), 1012);

   --  The assertion is on through the pragmas of a project without kernels.
   declare
      Sum : Integer;
   begin
      Sum := Sums.Weighted_Sum ((1, -1));
      Ada.Text_IO.Put_Line ("a negative value gave" & Sum'Image);
   exception
      when Error : others =>
         Expect_Text (Error, "a negative value");
         Ada.Text_IO.Put_Line ("two libraries: ok");
   end;
end Two_Libraries;
