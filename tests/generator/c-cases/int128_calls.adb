with Interfaces.C; use Interfaces.C;
with int128_h; use int128_h;

procedure Main is
   use type Interfaces.Unsigned_128;
begin
   pragma Assert (wide_product (2**63, 6) = 3 * 2**64);
   pragma Assert (wide_high (WIDE_BIT) = 2**36);
end Main;
