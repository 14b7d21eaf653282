with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;

package body Particles is
   use Interfaces;

   procedure Nearest_Centre
     (Points, Centres : Matrix_Access; Nearest : Index_Vector_Access)
   is
      I        : constant Positive := Global_Index + 1;
      Point    : array (1 .. Features) of Float;
      Best     : Positive := Centres'First (1);
      Shortest : Float := Float'Last;
   begin
      if I not in Nearest'Range then
         return;
      end if;
      for Feature in Point'Range loop
         Point (Feature) := Points (I, Feature);
      end loop;
      for Centre in Centres'Range (1) loop
         declare
            Distance : Float := 0.0;
         begin
            for Feature in Point'Range loop
               Distance :=
                 Distance + (Point (Feature) - Centres (Centre, Feature))**2;
            end loop;
            if Distance < Shortest then
               Shortest := Distance;
               Best := Centre;
            end if;
         end;
         exit when Shortest = 0.0;
      end loop;
      Nearest (I) := Best;
   end Nearest_Centre;

   procedure Forces
     (Places : Vectors_3_Access; Masses : Vector_Access; Pulls : Vectors_3_Access)
   is
      Softening : constant := 0.01;

      I    : constant Positive := Global_Index + 1;
      Pull : Vector_3 := Zero;
   begin
      if I in Places'Range then
         for J in Places'Range loop
            declare
               Apart  : constant Vector_3 := Places (J) - Places (I);
               Square : constant Float := Dot (Apart, Apart) + Softening;
            begin
               Pull := Pull + Masses (J) / (Square * Sqrt (Square)) * Apart;
            end;
         end loop;
         Pulls (I) := Pull;
      end if;
   end Forces;

   procedure Monte_Carlo
     (Throws : Natural; Seeds : Seed_Vector_Access; Hits : Integer_Vector_Access)
   is
      subtype Uniform is Float range 0.0 .. 1.0;

      I      : constant Positive := Global_Index + 1;
      State  : Unsigned_32;
      Thrown : Natural := 0;
      Inside : Natural := 0;

      function Random return Uniform is
      begin
         State := State * 1_664_525 + 1_013_904_223;
         return Float (Shift_Right (State, 20)) / 4096.0;
      end Random;
   begin
      if I not in Seeds'Range then
         return;
      end if;
      State := Seeds (I);
      while Thrown < Throws loop
         declare
            X : constant Uniform := Random;
            Y : constant Uniform := Random;
         begin
            if X * X + Y * Y < 1.0 then
               Inside := Inside + 1;
            end if;
         end;
         Thrown := Thrown + 1;
      end loop;
      Hits (I) := Inside;
   end Monte_Carlo;

end Particles;
