with Interfaces.C; use Interfaces.C;
with enum_values_h; use enum_values_h;

procedure Main is
begin
   pragma Assert (dense_from_newer_library = 57);
end Main;
