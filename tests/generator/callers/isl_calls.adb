with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with isl_ctx_h; use isl_ctx_h;
with isl_set_h; use isl_set_h;
with isl_val_h; use isl_val_h;

procedure Main is
   Triangle : constant chars_ptr := New_String ("{ [i, j] : 0 <= j <= i < 4 }");
   Points   : constant long :=
     isl_val_get_num_si
       (isl_set_count_val (isl_set_read_from_str (isl_ctx_alloc, Triangle)));
begin
   pragma Assert (Points = 10);
end Main;
