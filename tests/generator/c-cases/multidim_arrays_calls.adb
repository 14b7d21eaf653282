with Interfaces.C; use Interfaces.C;
with multidim_arrays_h; use multidim_arrays_h;

procedure Main is
   V : aliased volume;
begin
   volume_fill (V'Access);
   pragma Assert (V.voxel (1, 2, 3) = 123);
   pragma Assert (V.voxel (0, 1, 2) = 12);
end Main;
