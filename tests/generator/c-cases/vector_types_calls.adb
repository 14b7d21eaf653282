with Interfaces.C; use Interfaces.C;
with vector_types_h; use vector_types_h;

procedure Main is
   V : aliased constant vec4f :=
     vec_add ((1.0, 2.0, 3.0, 4.0), (others => 0.5));
begin
   pragma Assert (V = (1.5, 2.5, 3.5, 4.5));
   pragma Assert (vec_last (V'Access) = 4.5);
end Main;
