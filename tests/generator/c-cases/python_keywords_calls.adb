with Interfaces.C; use Interfaces.C;
with python_keywords_h; use python_keywords_h;

procedure Main is
begin
   pragma Assert (import (5, 3) = 2);
   pragma Assert (import_u = 77);
end Main;
