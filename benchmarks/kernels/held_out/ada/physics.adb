with Ada.Numerics.Elementary_Functions;
with Ada.Numerics.Long_Elementary_Functions;
with CUDA.Device; use CUDA.Device;

package body Physics is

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

   procedure Kepler
     (Means : Angles_Access; Shapes : Eccentricities_Access; Anomalies : Angles_Access)
   is
      use Ada.Numerics.Long_Elementary_Functions;
      I : constant Integer := Means'First + Global_Index;
   begin
      if I in Means'Range then
         declare
            E       : constant Eccentricity := Shapes (I);
            Anomaly : Long_Float := Ada.Numerics.Pi;
            Step    : Long_Float;
         begin
            for Attempt in 1 .. 30 loop
               Step := (Anomaly - E * Sin (Anomaly) - Means (I))
                 / (1.0 - E * Cos (Anomaly));
               Anomaly := Anomaly - Step;
               exit when abs Step < 1.0E-12;
            end loop;
            Anomalies (I) := Anomaly;
         end;
      end if;
   end Kepler;

end Physics;
