with Interfaces.C; use Interfaces.C;
with opaque_handles_h; use opaque_handles_h;

procedure Main is
   H : aliased ctx_t with Volatile;
begin
   pragma Assert (ctx_open (H'Address) = 0);
   pragma Assert (ctx_id (H) = 31);
end Main;
