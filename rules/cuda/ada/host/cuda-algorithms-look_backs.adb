with CUDA.Algorithms.Notices;
with CUDA.Algorithms.Warp_Scan;
with CUDA.Bits;
with CUDA.Device;
with Interfaces;

package body CUDA.Algorithms.Look_Backs is
   use Device, Interfaces;

   package Boards is new Notices;
   package Lanes is new Shuffles (Element);
   function Scan is new Warp_Scan (Element, Combine, Lanes);
   subtype Notice is Boards.Notice;

   Bytes : constant Natural := Element'Object_Size / System.Storage_Unit;

   --  A notice has four bytes of an element, and above them what kind it is.
   --  So an element whose notices agree in that is whole, and needs no fence.
   Piece_Count : constant Positive := Natural'Max (1, (Bytes + 3) / 4);
   type Pieces is array (0 .. Piece_Count - 1) of Unsigned_32;

   subtype Kind is Unsigned_32;
   Nothing       : constant Kind := 0;
   Own_Total     : constant Kind := 1;
   Running_Total : constant Kind := 2;

   Counter     : constant Position := 0;
   First_Piece : constant Position := 16;  --  Past the counter's cache line.

   --  A team has a slot for each tile. Its last holds the team's total.
   Team_Size : constant := Lanes_In_Warp;

   function Slot_Of_Team (Team : Natural) return Natural is
     (Team * Team_Size + Lane'Last)
   with Inline_Always;

   function Place_Of (Slot, Piece : Natural) return Position is
     (First_Piece + Position (Slot) * Position (Piece_Count)
      + Position (Piece))
   with Inline_Always;

   function Board_Bytes (Tiles : Positive) return Position is
     (Place_Of (Slot => Tiles, Piece => 0) * Boards.Bytes);

   function Board_At (Start : System.Address; Tiles : Positive) return Span is
     (Boards.Span_At (Start, Length => Place_Of (Slot => Tiles, Piece => 0)));

   function Next_Tile (Board : Span) return Natural is
     (Boards.Next_Tile (Board, Counter));

   procedure Post (Board : Span; Slot : Natural; As : Kind; Value : Element)
   with Inline_Always;

   procedure Post (Board : Span; Slot : Natural; As : Kind; Value : Element) is
      Parts : Pieces := (others => 0);
   begin
      Copy_Bytes (Parts'Address, Value'Address, Position (Bytes));
      for Piece in Pieces'Range loop
         Boards.Post (Board, Place_Of (Slot, Piece),
                      Shift_Left (Notice (As), 32) or Notice (Parts (Piece)));
      end loop;
   end Post;

   procedure Read
     (Board : Span; Slot : Natural; Found : out Kind; Value : in out Element)
   with Inline_Always;
   --  If it finds Nothing, Value stays.

   procedure Read
     (Board : Span; Slot : Natural; Found : out Kind; Value : in out Element)
   is
      Posted : array (Pieces'Range) of Notice;
      Parts  : Pieces;
   begin
      for Piece in Pieces'Range loop
         Posted (Piece) := Boards.Read (Board, Place_Of (Slot, Piece));
      end loop;
      Found := Kind (Shift_Right (Posted (0), 32));
      for Piece in Pieces'Range loop
         Parts (Piece) := Unsigned_32'Mod (Posted (Piece));
         if Kind (Shift_Right (Posted (Piece), 32)) /= Found then
            Found := Nothing;
         end if;
      end loop;
      if Found /= Nothing then
         Copy_Bytes (Value'Address, Parts'Address, Position (Bytes));
      end if;
   end Read;

   procedure Post_First (Board : Span; Total : Element) is
   begin
      Post (Board, 0, Own_Total, Total);
   end Post_First;

   function Scan_Of_Team
     (Board : Span; Tile : Positive; Total : Element; Is_Whole : Boolean)
      return Element
   with Inline_Always;
   --  Each lane stands for a tile, and gets the team's total through that.
   --  That holds up to the caller's tile if it is whole, and else before it.

   function Scan_Of_Team
     (Board : Span; Tile : Positive; Total : Element; Is_Whole : Boolean)
      return Element
   is
      Own  : constant Lane := Tile mod Team_Size;
      Last : constant Integer := (if Is_Whole then Own else Own - 1);

      Found   : Kind := (if Lane_Id < Own then Nothing else Own_Total);
      Of_Lane : Element := Total;
   begin
      while Vote_Any (Found = Nothing) loop
         if Found = Nothing then
            Read (Board, Tile - Own + Lane_Id, Found, Of_Lane);
         end if;
      end loop;
      return Scan (Of_Lane, Lane_Id, Takes_Part => Lane_Id <= Last);
   end Scan_Of_Team;

   function Before_Team (Board : Span; Team : Positive; Any : Element)
                         return Element
   with Inline_Always;
   --  Lane 0 looks at the team before, lane 1 at the one before that, and so
   --  on. Any is a valid value for the lanes that find none.

   function Before_Team (Board : Span; Team : Positive; Any : Element)
                         return Element
   is
      Found   : Kind := Own_Total;
      Seen    : Element := Any;
      Nearest : Natural;  --  The first lane with a running total, or 32.
      Missing : Natural;  --  The first with nothing, likewise.
      Total   : Element;
   begin
      loop
         --  Team 0 posts only a running total, so nothing before it is used.
         if Lane_Id < Team then
            Read (Board, Slot_Of_Team (Team - 1 - Lane_Id), Found, Seen);
         end if;
         Nearest := Bits.Trailing_Zeros (Ballot (Found = Running_Total));
         Missing := Bits.Trailing_Zeros (Ballot (Found = Nothing));
         exit when Nearest < Missing;
      end loop;

      Total := Lanes.Shuffle (Seen, From => Nearest);
      for Nearer in reverse 0 .. Nearest - 1 loop
         Total := Combine (Total, Lanes.Shuffle (Seen, From => Nearer));
      end loop;
      return Total;
   end Before_Team;

   function Before
     (Board : Span; Tile : Positive; Total : Element; Is_Whole : Boolean)
      return Element
   is
      Team : constant Natural := Tile / Team_Size;
      Own  : constant Lane := Tile mod Team_Size;

      --  The lane that has the tile's total, or at a team's end the team's.
      Posts : constant Boolean := Is_Whole and Lane_Id = Own;

      Through : Element := Lanes.Shuffle (Total, From => 0);
      In_Team : Element;
      Earlier : Element;
   begin
      if Posts and Own < Lane'Last then
         Post (Board, Tile, Own_Total, Through);
      end if;
      Through := Scan_Of_Team (Board, Tile, Through, Is_Whole);
      if Posts and Own = Lane'Last then
         Post (Board, Tile, (if Team = 0 then Running_Total else Own_Total),
               Through);
      end if;
      In_Team := Lanes.Shuffle (Through, From => Integer'Max (Own - 1, 0));
      if Team = 0 then
         return In_Team;
      end if;

      Earlier := Before_Team (Board, Team, Any => In_Team);
      if Posts and Own = Lane'Last then
         Post (Board, Tile, Running_Total, Combine (Earlier, Through));
      end if;
      return (if Own = 0 then Earlier else Combine (Earlier, In_Team));
   end Before;

end CUDA.Algorithms.Look_Backs;
