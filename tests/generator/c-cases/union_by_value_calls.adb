with Interfaces.C; use Interfaces.C;
with union_by_value_h; use union_by_value_h;

procedure Main is
begin
   pragma Assert (twice_float_or_int ((0, 1.5)).f = 3.0);
   pragma Assert (twice_only_floats ((0, 1.5)).f = 3.0);
   pragma Assert (twice_wide_mix ((0, (0.0, 1.5))).s.f = 3.0);
   pragma Assert (twice_large ((0, 1.5)).f = 3.0);
   pragma Assert (twice_tagged ((1, (0, 1.5), 2.0)).u.f = 3.0);
   pragma Assert (twice_tagged ((1, (0, 1.5), 2.0)).extra = 4.0);
end Main;
