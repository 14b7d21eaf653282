with Interfaces.C; use Interfaces.C;
with tag_and_function_h; use tag_and_function_h;

procedure Main is
   U : aliased usage_struct;
begin
   pragma Assert (usage (U'Access) = 0);
   pragma Assert (U = (4096, 3));
   pragma Assert (level = LEVEL_HIGH);
end Main;
