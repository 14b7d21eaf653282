with CUDA.Algorithms.Array_Spans;
with CUDA.Algorithms.Look_Backs;
with CUDA.Algorithms.Tilings;
with CUDA.Algorithms.Warp_Scan;
with CUDA.Device;
with CUDA.Runtime_Api;
with CUDA.Scratch;
with CUDA.Shared_Memory;
with CUDA.Stddef;

package body CUDA.Algorithms.Scans is
   use Runtime_Api;

   subtype Element is Arrays.Element;

   package Spans is new Array_Spans (Arrays);
   package Tiles is new Tilings
     (Element'Object_Size / 8, Element'Object_Size / 8, Most_Rows => 8);
   package Own_Tiles is new Tiles.Of_Elements (Element);
   package Group_Totals is new Tiles.Trades (Element);
   package Earlier is new Look_Backs (Element, Combine);
   package Lanes is new Device.Shuffles (Element);
   function Scan_Lanes is new Warp_Scan (Element, Combine, Lanes);
   use Tiles;

   type Warp_Totals is array (Warp_Number) of Element;
   package Of_Warps is new Shared_Memory (Warp_Totals);
   package Before_Tile is new Shared_Memory (Element);

   --  An inclusive scan has no initial value, and its type need not have one.
   type Beginning (Is_Exclusive : Boolean := False) is record
      case Is_Exclusive is
         when True  => Initial : Element;
         when False => null;
      end case;
   end record;

   procedure Sum_Groups
     (Items : Own_Tiles.Groups; Own : Share; Totals : out Group_Totals.Values)
   with Inline_Always;

   procedure Sum_Groups
     (Items : Own_Tiles.Groups; Own : Share; Totals : out Group_Totals.Values)
   is
   begin
      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Totals (Row) := Items (Row) (0);
         for Place in 1 .. Member'Last loop
            if Has (Own, Row, Place) then
               Totals (Row) := Combine (Totals (Row), Items (Row) (Place));
            end if;
         end loop;
      end loop;
   end Sum_Groups;

   function Scan_Run
     (Totals : in out Group_Totals.Values; Traded : Share; Lane : Device.Lane)
      return Element
   with Inline_Always;
   --  For a warp. Makes each lane's Totals running ones. To a lane that has
   --  all its groups, it returns the total of the warp's run through them.

   function Scan_Run
     (Totals : in out Group_Totals.Values; Traded : Share; Lane : Device.Lane)
      return Element is
   begin
      for Number in 1 .. Row_Number'Last loop
         pragma Loop_Optimize (Unroll);
         if Has_Traded (Traded, Number) then
            Totals (Number) := Combine (Totals (Number - 1), Totals (Number));
         end if;
      end loop;
      return Scan_Lanes (Totals (Row_Number'Last), Lane,
                         Takes_Part => Has_Traded (Traded, Row_Number'Last));
   end Scan_Run;

   procedure Scan_Warps
     (Board : Span; Tile : Natural; Own : Share; Start : Beginning)
   with Inline_Always;
   --  For the first warp. Makes Of_Warps running totals, and sets Before_Tile.

   procedure Scan_Warps
     (Board : Span; Tile : Natural; Own : Share; Start : Beginning)
   is
      Is_First_Lane : constant Boolean := Device.Lane_Id = 0;

      Total  : Element := Of_Warps.Data (0);
      Before : Element;
   begin
      if Is_First_Lane then
         for Warp in 1 .. Warp_Number'Last loop
            if (Warp + 1) * Run_Length <= Own.Left then
               Total := Combine (Total, Of_Warps.Data (Warp));
               Of_Warps.Data (Warp) := Total;
            end if;
         end loop;
      end if;

      if Tile > 0 then
         Before := Earlier.Before (Board, Tile, Total, Own.Is_Whole);
         if Is_First_Lane then
            Before_Tile.Data := Before;
         end if;
      elsif Is_First_Lane then
         if Start.Is_Exclusive then
            Before_Tile.Data := Start.Initial;
            if Own.Is_Whole then
               Total := Combine (Start.Initial, Total);
            end if;
         end if;
         Earlier.Post_First (Board, Total);
      end if;
   end Scan_Warps;

   procedure Extend
     (Total : in out Element; Has_Total : in out Boolean; By : Element)
   with Inline_Always;
   --  Combine, where there may be nothing on the left yet.

   procedure Extend
     (Total : in out Element; Has_Total : in out Boolean; By : Element) is
   begin
      Total := (if Has_Total then Combine (Total, By) else By);
      Has_Total := True;
   end Extend;

   procedure Find_Starts
     (Totals      : in out Group_Totals.Values;
      Traded      : Share;
      Thread      : Thread_Number;
      Has_Start   : Boolean;
      Before_Lane : Element)
   with Inline_Always;
   --  Replaces a lane's running Totals by all that comes before each group.
   --  Unless Has_Start, nothing comes before the tile.

   procedure Find_Starts
     (Totals      : in out Group_Totals.Values;
      Traded      : Share;
      Thread      : Thread_Number;
      Has_Start   : Boolean;
      Before_Lane : Element)
   is
      Warp : constant Warp_Number := Thread / Lanes_In_Warp;

      Before     : Element := Before_Lane;
      Has_Before : Boolean := False;
   begin
      if Has_Start then
         Extend (Before, Has_Before, By => Before_Tile.Data);
      end if;
      if Warp > 0 then
         Extend (Before, Has_Before, By => Of_Warps.Data (Warp - 1));
      end if;
      if Thread mod Lanes_In_Warp > 0 then
         Extend (Before, Has_Before, By => Before_Lane);
      end if;

      for Number in reverse 1 .. Row_Number'Last loop
         pragma Loop_Optimize (Unroll);
         Totals (Number) := Totals (Number - 1);
         if Has_Before and Has_Traded (Traded, Number) then
            Totals (Number) := Combine (Before, Totals (Number));
         end if;
      end loop;
      Totals (0) := Before;
   end Find_Starts;

   procedure Scan_Tiles (Source, Target, Board : Span; Start : Beginning);
   pragma Machine_Attribute (Scan_Tiles, "cuda_global");
   pragma Machine_Attribute
     (Scan_Tiles, "launch_bounds", Threads_In_Block, Blocks_At_Once);

   procedure Scan_Tiles (Source, Target, Board : Span; Start : Beginning) is
      Tile   : constant Natural := Earlier.Next_Tile (Board);
      Thread : constant Thread_Number := Thread_Number (Thread_Idx.X);
      Lane   : constant Device.Lane := Thread mod Lanes_In_Warp;
      Own    : constant Share := Share_Of (Tile, Thread, Source.Length);
      Traded : constant Share := Traded_Share_Of (Tile, Thread, Source.Length);

      Has_Start : constant Boolean := Tile > 0 or Start.Is_Exclusive;

      Items                : Own_Tiles.Groups;
      Totals               : Group_Totals.Values;
      Through, Before_Lane : Element;
      Running, Previous    : Element;
      Has_Running          : Boolean;
   begin
      Own_Tiles.Load (Source, Own, Items);
      Sum_Groups (Items, Own, Totals);
      Group_Totals.Trade (Totals, Thread);
      Through := Scan_Run (Totals, Traded, Lane);
      Before_Lane := Lanes.Shuffle_Up (Through, By => 1);
      if Lane = Device.Lane'Last then
         Of_Warps.Data (Thread / Lanes_In_Warp) := Through;
      end if;
      Sync_Threads;
      if Thread < Lanes_In_Warp then
         Scan_Warps (Board, Tile, Own, Start);
      end if;
      Sync_Threads;

      if Has_Traded (Traded, 0) then
         Find_Starts (Totals, Traded, Thread, Has_Start, Before_Lane);
      end if;
      Group_Totals.Trade_Back (Totals, Thread);

      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Running := Totals (Row);
         Has_Running := Has_Start or Thread > 0 or Row > 0;
         for Place in Member loop
            pragma Loop_Optimize (Unroll);
            exit when not Has (Own, Row, Place);
            Previous := Running;
            Extend (Running, Has_Running, By => Items (Row) (Place));
            Items (Row) (Place) :=
              (if Start.Is_Exclusive then Previous else Running);
         end loop;
      end loop;
      Own_Tiles.Store (Target, Own, Items);
   end Scan_Tiles;

   procedure Scan
     (Source, Target : Span;
      Start          : Beginning;
      Stream         : Driver_Types.Stream_T);

   procedure Scan
     (Source, Target : Span; Start : Beginning; Stream : Driver_Types.Stream_T)
   is
      Count : constant Positive :=
        Tiles_For (Source.Length, Position (Tile_Length));
      Room  : Scratch.Area;
      Board : Span;
   begin
      Check_Length ("Target", Target, Wanted => Source.Length);
      Check_Apart_Or_Same ("Source and Target", Source, Target);
      if Source.Length > 0 then
         Room.Reserve_Zeros
           (Stddef.Size_T (Earlier.Board_Bytes (Count)), Stream);
         Board := Earlier.Board_At (Room.Start, Count);
         pragma CUDA_Execute (Scan_Tiles (Source, Target, Board, Start),
                              Count, Threads_In_Block, 0, Stream);
      end if;
   end Scan;

   procedure Inclusive_Scan
     (Source, Target : Arrays.Device_Array'Class;
      Stream         : Driver_Types.Stream_T := null) is
   begin
      Scan (Spans.Span_Of (Source), Spans.Span_Of (Target),
            (Is_Exclusive => False), Stream);
   end Inclusive_Scan;

   procedure Exclusive_Scan
     (Source, Target : Arrays.Device_Array'Class;
      Initial        : Arrays.Element;
      Stream         : Driver_Types.Stream_T := null) is
   begin
      Scan (Spans.Span_Of (Source), Spans.Span_Of (Target),
            (Is_Exclusive => True, Initial => Initial), Stream);
   end Exclusive_Scan;

end CUDA.Algorithms.Scans;
