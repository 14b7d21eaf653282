with Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;

package body Rays is

   function "-" (Left, Right : Triple) return Triple is
     (Left.X - Right.X, Left.Y - Right.Y, Left.Z - Right.Z);

   function "*" (Left : Float; Right : Triple) return Triple is
     (Left * Right.X, Left * Right.Y, Left * Right.Z);

   function "*" (Left, Right : Triple) return Float is
     (Left.X * Right.X + Left.Y * Right.Y + Left.Z * Right.Z);

   procedure Cast_Rays
     (Directions, Centres : Triples_Access; Radii, Depths : Lengths_Access)
   is
      use Ada.Numerics.Elementary_Functions;
      Ray     : constant Positive := Global_Index + 1;
      Nearest : Length := 100.0;
      Heading : Triple;
   begin
      if Ray not in Directions'Range then
         return;
      end if;
      Heading := Directions (Ray);
      Heading := (1.0 / Sqrt (Heading * Heading)) * Heading;
      for Sphere in Centres'Range loop
         declare
            Along  : constant Float := Centres (Sphere) * Heading;
            Aside  : constant Triple := Centres (Sphere) - Along * Heading;
            Inside : constant Float := Radii (Sphere)**2 - Aside * Aside;
         begin
            if Inside > 0.0 and then Along > Radii (Sphere) then
               Nearest := Float'Min (Nearest, Along - Sqrt (Inside));
            end if;
         end;
      end loop;
      Depths (Ray) := Nearest;
   end Cast_Rays;

end Rays;
