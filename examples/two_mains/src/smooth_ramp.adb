with Ada.Text_IO;
with Signals; use Signals;

procedure Smooth_Ramp is
   Ramp : Signal (0 .. 999);
begin
   for Index in Ramp'Range loop
      Ramp (Index) := Float (Index);
   end loop;

   --  Smoothing changes a straight line only at its ends.
   declare
      Result : constant Signal := Smoothed (Ramp, Reach => 2);
   begin
      if Result (2 .. 997) /= Ramp (2 .. 997) or Result (0) /= 1.0 then
         raise Program_Error with "the smoothed ramp is wrong";
      end if;
   end;
   Ada.Text_IO.Put_Line ("smooth ramp: ok");
end Smooth_Ramp;
