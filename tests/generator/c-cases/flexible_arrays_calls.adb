with Interfaces.C; use Interfaces.C;
with flexible_arrays_h; use flexible_arrays_h;

procedure Main is
   Items : array (0 .. 2) of double
   with Import, Address => series_get.sample'Address;
begin
   pragma Assert (char'Pos (series_get.count) = 3);
   pragma Assert (Items (0) = 1.5);
   pragma Assert (Items (2) = 3.5);
end Main;
