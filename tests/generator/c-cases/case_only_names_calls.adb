with Interfaces.C; use Interfaces.C;
with case_only_names_h; use case_only_names_h;

procedure Main is
begin
   pragma Assert (fetchRow (1, 2) = 12);
   pragma Assert (FetchRow_func (1, 2) = 102);
end Main;
