--  A program as it would be written for GNAT for CUDA: projects, Uwrap's names and storage models.

with Ada.Text_IO;
with Ada.Unchecked_Deallocation;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Interfaces.C; use Interfaces.C;
with Kernel; use Kernel;
with udriver_types_h;

procedure Main is
   procedure Free is new Ada.Unchecked_Deallocation (Vector, On_Device);

   Properties : constant Device_Prop := Get_Device_Properties (Get_Device);
   Host       : Vector (1 .. 1000) := (others => 1.0);

   A   : On_Device := new Vector (Host'Range);
   Sum : On_Device := new Vector (Host'Range);
   B   : constant Unified := new Vector (Host'Range);
   C   : constant Pagelocked := new Vector (Host'Range);
   D   : On_Stream;
begin
   pragma Assert (Properties.Can_Map_Host_Memory = 1 and To_Ada (Properties.Name) /= "");
   Queued.Stream := Stream_Create_With_Flags (udriver_types_h.cudaStreamNonBlocking);
   D := new Vector (Host'Range);
   A.all := Host;
   B.all := Host;
   C.all := Host;
   D.all := Host;
   Stream_Synchronize (Queued.Stream);
   A (11 .. 12) := (10.0, 20.0);
   A (1000) := 100.0;

   pragma CUDA_Execute (Add (A, B, C, D, Sum), 4, 256);

   Host := Sum.all;
   if Host (1 .. 10) /= (1 .. 10 => 4.0) or Host (11 .. 12) /= (13.0, 23.0) or Sum (1000) /= 103.0 then
      raise Program_Error with "wrong sum";
   end if;
   Free (A);
   Free (Sum);
   Ada.Text_IO.Put_Line ("project: ok");
end Main;
