with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with array_parameters_h; use array_parameters_h;

procedure Main is
   D : digest_t;
   G : array (0 .. 1) of aliased int_array_3 := ((1, 2, 3), (4, 5, 6));
   V : array (0 .. 1) of aliased double := (1.5, 2.5);
   W : Strings.chars_ptr_array :=
     (Strings.New_String ("a"), Strings.New_String ("b"));
begin
   digest_set (D (0)'Access);
   pragma Assert (digest_sum (D (0)'Access) = 10);
   pragma Assert (corner (G (0)'Access) = 6);
   pragma Assert (second (G (0) (0)'Access) = 2);
   pragma Assert (last_of (2, V (0)'Access) = 2.5);
   pragma Assert (first_letter (W (W'First)'Address) = 98);
end Main;
