with Interfaces.C; use Interfaces.C;
with zconf_h; use zconf_h;
with zlib_h; use zlib_h;

procedure Main is
   ABC : array (1 .. 3) of aliased Bytef := (97, 98, 99);
begin
   pragma Assert (crc32 (0, ABC (1)'Access, 3) = 16#352441C2#);
end Main;
