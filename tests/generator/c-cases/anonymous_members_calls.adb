with Interfaces.C; use Interfaces.C;
with anonymous_members_h; use anonymous_members_h;

procedure Main is
   E : aliased event;
begin
   event_fill (E'Access);
   pragma Assert (E.anon1.anon2.anon1.pressure = 0.5);
   pragma Assert (char'Pos (E.anon1.anon2.code) = 2);
   pragma Assert (E.anon2.serial = 40);
   pragma Assert (char'Pos (E.second.hi) = 6);
end Main;
