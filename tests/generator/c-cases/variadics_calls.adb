with Interfaces.C; use Interfaces.C;
with variadics_h; use variadics_h;

procedure Main is
   package Ints is new sum_ints_Plus_3 (int, int, int);
   package Reals is new sum_scaled_Plus_2 (double, double);
begin
   pragma Assert (Ints.Call (3, 1, 2, 4) = 7);
   pragma Assert (Reals.Call (2.0, 2, 1.5, 2.5) = 8.0);
   pragma Assert (sum_ints (0) = 0);
   pragma Assert (unprototyped = 8);
end Main;
