with Interfaces.C; use Interfaces.C;
with asm_labels_h; use asm_labels_h;

procedure Main is
begin
   pragma Assert (clock_ticks = 64);
   pragma Assert (clock_drift = 65);
   pragma Assert (clock_phase = 66);
   pragma Assert (clock_rate = 67);
end Main;
