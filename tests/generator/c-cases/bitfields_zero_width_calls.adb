with Interfaces.C; use Interfaces.C;
with bitfields_zero_width_h; use bitfields_zero_width_h;

procedure Main is
   G : aliased gaps;
begin
   gaps_fill (G'Access);
   pragma Assert (G = (5, 9, 2, 20000000));
end Main;
