with Interfaces.C; use Interfaces.C;
with complex_types_h; use complex_types_h;

procedure Main is
begin
   pragma Assert (conj_single ((1.0, 2.0)) = (1.0, -2.0));
   pragma Assert (conj_double ((3.0, 4.0)) = (3.0, -4.0));
   pragma Assert (conj_long ((5.0, 6.0)) = (5.0, -6.0));
end Main;
