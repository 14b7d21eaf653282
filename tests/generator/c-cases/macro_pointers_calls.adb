with Interfaces.C; use Interfaces.C;
with macro_pointers_h; use macro_pointers_h;

procedure Main is
begin
   pragma Assert (queue_number (MP_QUEUE_LOCAL) = 2);
end Main;
