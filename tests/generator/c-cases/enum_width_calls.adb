with Interfaces.C; use Interfaces.C;
with enum_width_h; use enum_width_h;

procedure Main is
begin
   pragma Assert (top_get = TOP_SET);
   pragma Assert (huge_get = HUGE_FAR);
end Main;
