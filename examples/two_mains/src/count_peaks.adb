--  This main is a function, whose result is the exit status.

with Ada.Text_IO;
with Signals; use Signals;

function Count_Peaks return Integer is
   Pulses : Signal (1 .. 10_000) := (others => 0.0);
begin
   for Pulse in 1 .. 100 loop
      Pulses (100 * Pulse) := 5.0;
   end loop;

   if Count_Above (Pulses, Level => 1.0) /= 100 then
      Ada.Text_IO.Put_Line ("count peaks: the count is wrong");
      return 1;
   end if;
   Ada.Text_IO.Put_Line ("count peaks: ok");
   return 0;
end Count_Peaks;
