with Interfaces.C; use Interfaces.C;
with ada_reserved_words_h; use ada_reserved_words_h;

procedure Main is
   R : aliased c_record;
   O : aliased int;
begin
   R.c_type_2 := 5;
   R.c_range := 3;
   pragma Assert (accept_one (4, O'Access, R'Access) = 5);
   pragma Assert (O = 7);
   pragma Assert (c_terminate (1) = 2);
end Main;
