with Interfaces.C; use Interfaces.C;
with Interfaces.C.Extensions;
with bitfields_packed_h; use bitfields_packed_h;

procedure Main is
   use Extensions;
   W : aliased wire;
begin
   wire_fill (W'Access);
   pragma Assert (W = (6, 16#40000001#, -33, 2**63 + 3, 1));
end Main;
