--  Times two launches and a runtime call from Ada and from C, in turns.

with Ada.Real_Time; use Ada.Real_Time;
with Ada.Text_IO;
with Addition; use Addition;
with CUDA.Device_Arrays;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Empty;
with System;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
   function View is new Vectors.View (Vector_Access);

   Length : constant := 32;
   Ones   : constant Vector (0 .. Length - 1) := (others => 1.0);
   A      : constant Vectors.Device_Array := Vectors.To_Device (Ones);
   B      : constant Vectors.Device_Array := Vectors.To_Device (Ones);
   Sum    : Vectors.Device_Array := Vectors.To_Device (Ones);

   procedure Launch_Empty (Times : Integer) with Import, Convention => C;
   procedure Launch_Add (Times : Integer; A, B, Sum : System.Address; Length : Integer)
   with Import, Convention => C;
   procedure Get_Devices (Times : Integer) with Import, Convention => C;

   procedure Launch_From_C (Times : Integer) is
   begin
      Launch_Empty (Times);
   end Launch_From_C;

   procedure Add_From_C (Times : Integer) is
   begin
      Launch_Add (Times, A.Data, B.Data, Sum.Data, Length);
   end Add_From_C;

   procedure Call_From_C (Times : Integer) is
   begin
      Get_Devices (Times);
   end Call_From_C;

   procedure Launch_From_Ada (Times : Integer) is
   begin
      for Count in 1 .. Times loop
         pragma CUDA_Execute (Empty.Kernel, 1, 1);
      end loop;
   end Launch_From_Ada;

   procedure Add_From_Ada (Times : Integer) is
   begin
      for Count in 1 .. Times loop
         pragma CUDA_Execute (Add (View (A), View (B), View (Sum)), 1, Length);
      end loop;
   end Add_From_Ada;

   procedure Call_From_Ada (Times : Integer) is
   begin
      for Count in 1 .. Times loop
         if Get_Device /= 0 then
            raise Program_Error;
         end if;
      end loop;
   end Call_From_Ada;

   procedure Check_Sum (Work : access procedure (Times : Integer)) is
   begin
      Sum.Copy_From (Ones);
      Work (1);
      if (for some Item of Sum.To_Host => Item /= 2.0) then
         raise Program_Error with "wrong sum";
      end if;
   end Check_Sum;

   procedure Time
     (Name : String; Work : access procedure (Times : Integer); Times : Integer)
   is
      Start : constant Ada.Real_Time.Time := Clock;
   begin
      Work (Times);
      Ada.Text_IO.Put_Line
        (Name & Float'Image (Float (To_Duration (Clock - Start)) / Float (Times)));
      Device_Synchronize;
   end Time;
begin
   Check_Sum (Add_From_Ada'Access);
   Check_Sum (Add_From_C'Access);
   for Round in 1 .. 101 loop
      Time ("launch ada", Launch_From_Ada'Access, 500);
      Time ("launch c", Launch_From_C'Access, 500);
      Time ("arrays ada", Add_From_Ada'Access, 500);
      Time ("arrays c", Add_From_C'Access, 500);
      Time ("call ada", Call_From_Ada'Access, 100_000);
      Time ("call c", Call_From_C'Access, 100_000);
   end loop;
end Main;
