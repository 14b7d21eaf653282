with Ada.Text_IO;
with CUDA.Runtime_Api;
with Factorials;
with Own;
with Sums;
with Tuning;

procedure Three_Modules is
begin
   --  After a reset, every module must be set up and elaborated again.
   for Offset in 1 .. 2 loop
      Tuning.Offset.Set (Offset);
      declare
         Read : constant Own.Cell := new Integer'(0);
      begin
         pragma CUDA_Execute (Own.Read_Offset (Read), 1, 1);
         CUDA.Runtime_Api.Device_Synchronize;
         if Read.all /= Offset
           or Sums.Weighted_Sum ((1, 2)) /= 15 + Offset
           or Factorials.Factorial (210, 211) /= 210 + Offset
         then
            raise Program_Error with "wrong in round" & Offset'Image;
         end if;
      end;
      CUDA.Runtime_Api.Device_Reset;
   end loop;
   Ada.Text_IO.Put_Line ("three modules: ok");
end Three_Modules;
