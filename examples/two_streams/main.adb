--  Two halves of an array go in, are multiplied and come back, each on a
--  stream of its own, so that one half's copy can overlap the other's kernel.

with Ada.Text_IO;
with CUDA.Device_Arrays;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Storage_Pools;
with Kernel; use Kernel;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Natural, Integer, Vector);
   function View is new Vectors.View (Vector_Access);

   type Page_Locked is access Vector
   with Storage_Pool => CUDA.Storage_Pools.Page_Locked;

   Half   : constant := 65_536;
   Values : constant Page_Locked := new Vector (0 .. 2 * Half - 1);

   Low     : Vectors.Device_Array := Vectors.Allocate (0, Half - 1);
   High    : Vectors.Device_Array := Vectors.Allocate (Half, Values'Last);
   Streams : constant array (1 .. 2) of Stream_T :=
     (Stream_Create, Stream_Create);
   Done    : constant Event_T := Event_Create;

   procedure Queue
     (Part : in out Vectors.Device_Array; By : Integer; Stream : Stream_T)
   is
      Slice : Vector renames Values (Part.First .. Part.Last);
   begin
      Part.Copy_From_Async (Slice, Stream);
      pragma CUDA_Execute
        (Multiply (View (Part), By), Half / 256, 256, 0, Stream);
      Part.Copy_To_Async (Slice, Stream);
   end Queue;
begin
   for I in Values'Range loop
      Values (I) := I;
   end loop;

   Queue (Low, 2, Streams (1));
   Queue (High, 3, Streams (2));
   Event_Record (Done, Streams (1));
   Stream_Wait_Event (Streams (2), Done);
   Stream_Synchronize (Streams (2));

   if (for some I in Values'Range =>
         Values (I) /= I * (if I < Half then 2 else 3))
   then
      raise Program_Error with "wrong values";
   end if;
   Event_Destroy (Done);
   for Stream of Streams loop
      Stream_Destroy (Stream);
   end loop;
   Ada.Text_IO.Put_Line ("two streams: ok");
end Main;
