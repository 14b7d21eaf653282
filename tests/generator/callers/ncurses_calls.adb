with Interfaces.C.Strings;
with curses_h; use curses_h;

procedure Main is
begin
   pragma Assert (Interfaces.C.Strings.Value (keyname (KEY_LEFT)) = "KEY_LEFT");
end Main;
