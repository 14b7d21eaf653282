--  Times a launch and a runtime call from Ada and from C, in turns.

with Ada.Real_Time; use Ada.Real_Time;
with Ada.Text_IO;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Empty;

procedure Main is
   type Repeated is access procedure (Times : Integer) with Convention => C;

   procedure Launch_From_C (Times : Integer) with Import, Convention => C;
   procedure Call_From_C (Times : Integer) with Import, Convention => C;
   procedure Launch_From_Ada (Times : Integer) with Convention => C;
   procedure Call_From_Ada (Times : Integer) with Convention => C;

   procedure Launch_From_Ada (Times : Integer) is
   begin
      for Count in 1 .. Times loop
         pragma CUDA_Execute (Empty.Kernel, 1, 1);
      end loop;
   end Launch_From_Ada;

   procedure Call_From_Ada (Times : Integer) is
   begin
      for Count in 1 .. Times loop
         if Get_Device /= 0 then
            raise Program_Error;
         end if;
      end loop;
   end Call_From_Ada;

   procedure Time (Name : String; Work : Repeated; Times : Integer) is
      Start : constant Ada.Real_Time.Time := Clock;
   begin
      Work (Times);
      Ada.Text_IO.Put_Line
        (Name & Float'Image (Float (To_Duration (Clock - Start)) / Float (Times)));
      Device_Synchronize;
   end Time;
begin
   for Round in 1 .. 101 loop
      Time ("launch ada", Launch_From_Ada'Access, 500);
      Time ("launch c", Launch_From_C'Access, 500);
      Time ("call ada", Call_From_Ada'Access, 100_000);
      Time ("call c", Call_From_C'Access, 100_000);
   end loop;
end Main;
