with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with extern_variables_h; use extern_variables_h;

procedure Main is
begin
   ev_counter := 20;
   pragma Assert (ev_hook.all = 21);
   pragma Assert (ev_counter = 21);
   pragma Assert (ev_flag = 1);
   pragma Assert (ev_limits = (-4, 4));
   pragma Assert (To_Ada (ev_banner (0 .. 5)) = "ready");
   pragma Assert (String'(Strings.Value (ev_motto)) = "steady");
   pragma Assert (ev_table = (7, 8, 9));
end Main;
