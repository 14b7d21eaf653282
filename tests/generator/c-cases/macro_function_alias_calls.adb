with Interfaces.C; use Interfaces.C;
with macro_function_alias_h; use macro_function_alias_h;

procedure Main is
begin
   pragma Assert (poolReserve (1) = 2);
   pragma Assert (poolFlush = 3);
   pragma Assert (poolCount = 4);
   pragma Assert (poolSize = 4);
end Main;
