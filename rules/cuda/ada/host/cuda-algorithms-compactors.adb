with CUDA.Algorithms.Array_Spans;
with CUDA.Algorithms.Elements;
with CUDA.Algorithms.Look_Backs;
with CUDA.Algorithms.Stripes;
with CUDA.Bits;
with CUDA.Device;
with CUDA.Runtime_Api;
with CUDA.Scratch;
with CUDA.Shared_Memory;
with CUDA.Stddef;
with CUDA.Warps;
with Interfaces;

package body CUDA.Algorithms.Compactors is
   use Interfaces, Runtime_Api;

   subtype Element is Arrays.Element;

   Bytes : constant Natural := Element'Object_Size / System.Storage_Unit;

   package Spans is new Array_Spans (Arrays);
   package Count_Spans is new Array_Spans (Counts);
   package Single is new Elements (Element);
   package Totals is new Elements (Position);
   package Earlier is new Look_Backs (Position, "+");

   --  A thread has up to 128 bytes, and a bit for each element in one word.
   package Tiles is new Stripes
     (Element, Rows => Natural'Max (1, 128 / Natural'Max (4, Bytes)));
   use Tiles;

   type Warp_Counts is array (Warp_Number) of Unsigned_32;
   package Of_Warps is new Shared_Memory (Warp_Counts);
   package Before_Tile is new Shared_Memory (Position);

   function Ones (Lanes : Device.Lane_Mask) return Unsigned_32 is
     (Unsigned_32 (Bits.Count_Ones (Lanes)))
   with Inline_Always;

   procedure Count_Tile (Board, Kept : Span; Tile : Natural)
   with Inline_Always;
   --  For the first warp. Sets Before_Tile, and in the last tile Kept.

   procedure Count_Tile (Board, Kept : Span; Tile : Natural) is
      Total, Before : Position := 0;
   begin
      for Warp in Warp_Number loop
         Total := Total + Position (Of_Warps.Data (Warp));
      end loop;
      if Tile > 0 then
         Before := Earlier.Before (Board, Tile, Total, Is_Whole => True);
      end if;
      if Device.Lane_Id = 0 then
         Before_Tile.Data := Before;
         if Tile = 0 then
            Earlier.Post_First (Board, Total);
         end if;
         if Tile = Natural (Grid_Dim.X) - 1 then
            Totals.Set (Kept, 0, Before + Total);
         end if;
      end if;
   end Count_Tile;

   --  It works in place too: a tile is written only to where it and earlier
   --  tiles lie, and those have been read by the time that their counts are
   --  known.
   procedure Compact_Tiles
     (Source, Target, Kept, Board : Span; Given : Parameter);
   pragma Machine_Attribute (Compact_Tiles, "cuda_global");
   pragma Machine_Attribute
     (Compact_Tiles, "launch_bounds", Threads_In_Block, Blocks_At_Once);

   procedure Compact_Tiles
     (Source, Target, Kept, Board : Span; Given : Parameter)
   is
      Tile   : constant Natural := Earlier.Next_Tile (Board);
      Thread : constant Thread_Number := Thread_Number (Thread_Idx.X);
      Warp   : constant Warp_Number := Thread / Lanes_In_Warp;
      Own    : constant Share := Share_Of (Tile, Thread, Source.Length);

      Lanes_Below : constant Device.Lane_Mask := Warps.Lanes_Below;

      Items     : Stripe;
      Kept_Rows : Unsigned_32 := 0;
      Count     : Unsigned_32 := 0;
      Is_Kept   : Boolean;
      Keeping   : Device.Lane_Mask;
      Next      : Position;
      Place     : Position;
   begin
      Load (Source, Own, Items);
      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Is_Kept := Has (Own, Row) and then Keep (Items (Row), Given);
         if Is_Kept then
            Kept_Rows := Kept_Rows or Shift_Left (1, Row);
         end if;
         Count := Count + Ones (Device.Ballot (Is_Kept));
      end loop;
      if Lanes_Below = 0 then
         Of_Warps.Data (Warp) := Count;
      end if;
      Sync_Threads;
      if Warp = 0 then
         Count_Tile (Board, Kept, Tile);
      end if;
      Sync_Threads;

      Next := Before_Tile.Data;
      for Other in Warp_Number loop
         if Other < Warp then
            Next := Next + Position (Of_Warps.Data (Other));
         end if;
      end loop;
      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Is_Kept := (Kept_Rows and Shift_Left (1, Row)) /= 0;
         Keeping := Device.Ballot (Is_Kept);
         Place := Next + Position (Ones (Keeping and Lanes_Below));
         if Is_Kept and Place < Target.Length then
            Single.Set (Target, Place, Items (Row));
         end if;
         Next := Next + Position (Ones (Keeping));
      end loop;
   end Compact_Tiles;

   procedure Queue
     (Source, Target, Kept : Span;
      Given                : Parameter;
      Stream               : Driver_Types.Stream_T);

   procedure Queue
     (Source, Target, Kept : Span;
      Given                : Parameter;
      Stream               : Driver_Types.Stream_T)
   is
      Count : constant Positive :=
        Tiles_For (Source.Length, Position (Tile_Length));
      Room  : Scratch.Area;
      Board : Span;
   begin
      Check_Length ("Kept", Kept, Wanted => 1);
      Check_Apart_Or_Same ("Source and Target", Source, Target);
      Check_Apart ("Source and Kept", Source, Kept);
      Check_Apart ("Target and Kept", Target, Kept);
      if Source.Length = 0 then
         Memset_Async (Kept.Start, 0, Stddef.Size_T (Totals.Bytes), Stream);
         return;
      end if;
      Room.Reserve_Zeros (Stddef.Size_T (Earlier.Board_Bytes (Count)), Stream);
      Board := Earlier.Board_At (Room.Start, Count);
      pragma CUDA_Execute (Compact_Tiles (Source, Target, Kept, Board, Given),
                           Count, Threads_In_Block, 0, Stream);
   end Queue;

   function Compact
     (Source, Target : Arrays.Device_Array'Class;
      Given          : Parameter;
      Stream         : Driver_Types.Stream_T) return Element_Count
   is
      Room : Scratch.Area;
      Kept : aliased Element_Count := 0;
   begin
      Room.Reserve (Stddef.Size_T (Totals.Bytes), Stream);
      Queue (Spans.Span_Of (Source), Spans.Span_Of (Target),
             Totals.Span_At (Room.Start, 1), Given, Stream);
      Room.Fetch (Kept'Address, Stddef.Size_T (Totals.Bytes));
      if Kept > Target.Length then
         raise Constraint_Error with
           "Target has" & Long_Long_Integer'Image (Target.Length)
           & " elements, and" & Element_Count'Image (Kept) & " are to be kept";
      end if;
      return Kept;
   end Compact;

   procedure Compact
     (Source, Target : Arrays.Device_Array'Class;
      Given          : Parameter;
      Kept           : Counts.Device_Array'Class;
      Stream         : Driver_Types.Stream_T) is
   begin
      Queue (Spans.Span_Of (Source), Spans.Span_Of (Target),
             Count_Spans.Span_Of (Kept), Given, Stream);
   end Compact;

end CUDA.Algorithms.Compactors;
