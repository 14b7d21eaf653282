with Interfaces.C; use Interfaces.C;
with aligned_attribute_h; use aligned_attribute_h;

procedure Main is
   D : array (1 .. 2) of descriptor;
begin
   pragma Assert (descriptor_misalignment (D (2)'Address) = 0);
end Main;
