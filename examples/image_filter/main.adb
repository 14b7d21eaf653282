--  Finds the edges in a picture of rings, and writes them to edges.pgm.

with Ada.Streams.Stream_IO; use Ada.Streams.Stream_IO;
with Ada.Text_IO;
with CUDA.Runtime_Api;
with Kernel; use Kernel;

procedure Main is
   Rings : constant Image_Access := new Image (0 .. 239, 0 .. 319);
   Edges : constant Image_Access := new Image (0 .. 239, 0 .. 319);
   File  : File_Type;
begin
   for Y in Rings'Range (1) loop
      for X in Rings'Range (2) loop
         Rings (Y, X) := Grey (((X - 160)**2 + (Y - 120)**2) / 1500 rem 2 * 90);
      end loop;
   end loop;

   Filter.Set (((-1, -1, -1), (-1, 8, -1), (-1, -1, -1)));
   pragma CUDA_Execute (Apply (Rings, Edges), (20, 15, 1), (16, 16, 1));
   CUDA.Runtime_Api.Device_Synchronize;

   if (for some Y in Edges'Range (1) =>
         (for some X in Edges'Range (2) =>
            Edges (Y, X) /= Filtered (Rings.all, Y, X)))
   then
      raise Program_Error with "wrong picture";
   end if;

   Create (File, Name => "edges.pgm");
   String'Write (Stream (File), "P5 320 240 255" & ASCII.LF);
   Image'Write (Stream (File), Edges.all);
   Close (File);
   Ada.Text_IO.Put_Line ("image filter: ok");
end Main;
