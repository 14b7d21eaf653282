with Interfaces.C; use Interfaces.C;
with struct_by_value_h; use struct_by_value_h;

procedure Main is
begin
   pragma Assert (next_two_floats ((1.0, 2.0)) = (2.0, 3.0));
   pragma Assert (next_int_float ((1, 2.0)) = (2, 3.0));
   pragma Assert (next_double_int ((1.0, 2)) = (2.0, 3));
   pragma Assert (next_float_gap ((1.0, 2.0)) = (2.0, 3.0));
   pragma Assert (next_float_array ((v => (1.0, 2.0, 3.0))).v = (2.0, 3.0, 4.0));
   pragma Assert (next_three_longs ((1, 2, 3)) = (2, 3, 4));
   pragma Assert (next_unaligned (('a', 2)) = ('b', 3));
end Main;
