with Interfaces.C; use Interfaces.C;
with static_inline_h; use static_inline_h;

procedure Main is
begin
   pragma Assert (pitch_area (pitch_make (3, 4)) = 12);
   pragma Assert (pitch_units (65) = 2);
   pragma Assert (pitch_twice (4) = 8);
end Main;
