with Ada.Numerics.Long_Elementary_Functions;
with CUDA.Device; use CUDA.Device;

package body Physics is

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
