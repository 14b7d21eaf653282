with Interfaces.C; use Interfaces.C;
with bool_long_double_h; use bool_long_double_h;

procedure Main is
begin
   pragma Assert (Boolean (bool_not (False)));
   pragma Assert (long_half (5.0) = 2.5);
   pragma Assert (long_after (1, 20.0, 300) = 321);
end Main;
