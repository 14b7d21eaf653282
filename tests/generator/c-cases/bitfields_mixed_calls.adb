with Interfaces.C; use Interfaces.C;
with bitfields_mixed_h; use bitfields_mixed_h;

procedure Main is
   M : aliased mixed;
   S : aliased shared_unit;
begin
   mixed_fill (M'Access);
   shared_unit_fill (S'Access);
   pragma Assert (M = (5, 100000, 300, 16#200000001#, 9));
   pragma Assert (S = (char'Val (1), 2748, char'Val (3)));
end Main;
