with Interfaces.C; use Interfaces.C;
with missing_symbols_h; use missing_symbols_h;

procedure Main is
begin
   pragma Assert (present_first + present_last = 3);
end Main;
