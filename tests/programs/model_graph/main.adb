--  Captures a launch on a storage model's memory, which with GNAT 12 the host
--  reads itself. That read must come after the graph's kernel.

with Ada.Text_IO;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   Host   : Counts (0 .. 1) := (0, 0);
   Items  : constant On_Device := new Counts (Host'Range);
   Stream : constant Stream_T := Stream_Create;
begin
   Items.all := Host;
   Stream_Begin_Capture (Stream, Stream_Capture_Mode_Global);
   pragma CUDA_Execute (Count_Slowly (Items), 1, 1, 0, Stream);
   Graph_Launch (Graph_Instantiate (Stream_End_Capture (Stream)), Stream);
   Host := Items.all;
   if Host /= (1, 0) then
      raise Program_Error with "the graph has counted" & Host (0)'Image;
   end if;
   Ada.Text_IO.Put_Line ("model graph: ok");
end Main;
