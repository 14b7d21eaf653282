with Interfaces.C; use Interfaces.C;
with underscores_h; use underscores_h;

procedure Main is
begin
   pragma Assert (u_step = 1);
   pragma Assert (step_u = 2);
   pragma Assert (step_u_two = 3);
   pragma Assert (step_two = 4);
end Main;
