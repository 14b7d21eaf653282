with Interfaces.C; use Interfaces.C;
with Interfaces.C.Extensions;
with bitfields_signed_h; use bitfields_signed_h;

procedure Main is
   use Extensions;
   T : aliased trim;
begin
   trim_fill (T'Access);
   pragma Assert (T = (-11, -1, 3, False, True, -70000));
end Main;
