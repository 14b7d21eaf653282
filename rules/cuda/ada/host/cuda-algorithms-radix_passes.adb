with CUDA.Algorithms.Collectives;
with CUDA.Algorithms.Elements;
with CUDA.Algorithms.Notices;
with CUDA.Algorithms.Stripes;
with CUDA.Bits;
with CUDA.Device;
with CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with CUDA.Warps;

package body CUDA.Algorithms.Radix_Passes is
   use Device, Interfaces, Radix_Boards, Runtime_Api;

   package Key_Elements is new Elements (Key);
   package Value_Elements is new Elements (Value);
   package Boards is new Notices;
   package Sums is new Collectives (Unsigned_64, "+");

   --  As many as shared memory holds.
   Rows : constant Positive := (if Key'Object_Size <= 32 then 24 else 12);
   package Tiles is new Stripes (Key, Rows);
   use Tiles;

   --  A key's place in the sorted tile.
   subtype Slot is Unsigned_32 range 0 .. Unsigned_32 (Tile_Length - 1);

   type Digit_Counts is array (Digit) of Unsigned_32;
   type Counts_By_Warp is array (Warp_Number) of Digit_Counts;
   type Sorted_Keys is array (Slot) of Key;
   type Origins is array (Slot) of Unsigned_16;
   type Displacements is array (Digit) of Position;

   package Of_Warps is new Shared_Memory (Counts_By_Warp);
   package Sorted is new Shared_Memory (Sorted_Keys);
   package Came_From is new Shared_Memory (Origins);  --  In the tile.
   package To_Target is new Shared_Memory (Displacements);  --  From a slot.

   function Thread return Thread_Number is (Thread_Number (Thread_Idx.X))
   with Inline_Always;

   function Lanes_With (Own : Digit) return Lane_Mask with Inline_Always;
   --  Votes on each bit are faster than the GPU's own instruction for this.

   function Lanes_With (Own : Digit) return Lane_Mask is
      Alike  : Lane_Mask := Full_Warp;
      Is_Set : Boolean;
   begin
      for Bit in 0 .. 7 loop
         Is_Set := (Unsigned_32 (Own) and 2**Bit) /= 0;
         Alike := Alike
           and (Ballot (Is_Set) xor (if Is_Set then 0 else Full_Warp));
      end loop;
      return Alike;
   end Lanes_With;

   function Ranked (Own : Digit) return Unsigned_32 with Inline_Always;
   --  For a warp. Counts a row's digits, and returns how many keys before the
   --  thread's in the warp's run have the same.

   function Ranked (Own : Digit) return Unsigned_32 is
      Below    : constant Lane_Mask := Warps.Lanes_Below;
      Own_Lane : constant Lane_Mask := Below + 1;
      Alike    : constant Lane_Mask := Lanes_With (Own);

      Count : Unsigned_32 renames Of_Warps.Data (Thread / Lanes_In_Warp) (Own);
      Rank  : constant Unsigned_32 :=
        Count + Unsigned_32 (Bits.Count_Ones (Alike and Below));
   begin
      Sync_Warp;
      if (Alike and not Below) = Own_Lane then  --  It is the last of them.
         Count := Rank + 1;
      end if;
      Sync_Warp;
      return Rank;
   end Ranked;

   function Count_In_Tile return Unsigned_32 with Inline_Always;
   --  Of the thread's digit.

   function Count_In_Tile return Unsigned_32 is
      Total : Unsigned_32 := 0;
   begin
      for Counts of Of_Warps.Data loop
         Total := Total + Counts (Thread);
      end loop;
      return Total;
   end Count_In_Tile;

   procedure Turn_Counts_Into_Slots (First_Slot : Unsigned_32)
   with Inline_Always;
   --  Each warp gets the slot of its first key with the thread's digit.

   procedure Turn_Counts_Into_Slots (First_Slot : Unsigned_32) is
      Next  : Unsigned_32 := First_Slot;
      Count : Unsigned_32;
   begin
      for Counts of Of_Warps.Data loop
         Count := Counts (Thread);
         Counts (Thread) := Next;
         Next := Next + Count;
      end loop;
   end Turn_Counts_Into_Slots;

   function Start_In_Target
     (Board : Span; Tile : Natural; Pass : Pass_Number) return Unsigned_64
   with Inline_Always;
   --  For the block. Where the tile's first key with the thread's digit goes.

   function Start_In_Target
     (Board : Span; Tile : Natural; Pass : Pass_Number) return Unsigned_64
   is
      Total  : Unsigned_64 := 0;
      Posted : Unsigned_64;
      Other  : Natural := Tile;
   begin
      if Tile = 0 then
         return Sums.Block_Exclusive_Scan
           (Boards.Read (Board, Place_Of_Count (Pass, Thread)), Initial => 0);
      end if;
      loop
         Posted := Boards.Read (Board, Place_Of_Notice (Other - 1, Thread));
         if Posted >= Own_Count (Pass) then
            Total := Total + (Posted and Count_Mask);
            exit when Posted >= Running_Count (Pass);
            Other := Other - 1;
         end if;
      end loop;
      return Total;
   end Start_In_Target;

   --  A thread loads some values before it stores any, to wait only once.
   Batch_Length : constant Positive :=
     (if Value'Object_Size <= 128 then 12 else 1);
   subtype Member is Natural range 0 .. Batch_Length - 1;

   procedure Write_Tile
     (Source, Target : Pairs; Whole : Share; How : Plan; Pass : Pass_Number)
   with Inline_Always;

   procedure Write_Tile
     (Source, Target : Pairs; Whole : Share; How : Plan; Pass : Pass_Number)
   is
      Values : array (Member) of Value;
      Place  : Natural;
      Item   : Key;
      Goal   : Position;
   begin
      for Batch in 0 .. Rows / Batch_Length - 1 loop
         for Next in Member loop
            pragma Loop_Optimize (Unroll);
            Place := (Batch * Batch_Length + Next) * Threads_In_Block + Thread;
            if Has_Values and Place < Whole.Left then
               Values (Next) := Value_Elements.Get
                 (Source.Values,
                  Whole.First + Position (Came_From.Data (Slot (Place))));
            end if;
         end loop;

         for Next in Member loop
            pragma Loop_Optimize (Unroll);
            Place := (Batch * Batch_Length + Next) * Threads_In_Block + Thread;
            if Place < Whole.Left then
               Item := Sorted.Data (Slot (Place));
               Goal := Position (Place)
                 + To_Target.Data (Digit_Of (Code (Item), How, Pass));
               Key_Elements.Set (Target.Keys, Goal, Item);
               if Has_Values then
                  Value_Elements.Set (Target.Values, Goal, Values (Next));
               end if;
            end if;
         end loop;
      end loop;
   end Write_Tile;

   function Digit_Or_Last
     (Item : Key; Is_There : Boolean; How : Plan; Pass : Pass_Number)
      return Digit
   is (if Is_There then Digit_Of (Code (Item), How, Pass) else Digit'Last)
   with Inline_Always;
   --  So what is beyond the array's end stays at the end of the tile.

   procedure Distribute_Tiles
     (Source, Target : Pairs; Board : Span; How : Plan; Pass : Pass_Number);
   pragma Machine_Attribute (Distribute_Tiles, "cuda_global");
   pragma Machine_Attribute
     (Distribute_Tiles, "launch_bounds", Threads_In_Block, Blocks_At_Once - 1);

   procedure Distribute_Tiles
     (Source, Target : Pairs; Board : Span; How : Plan; Pass : Pass_Number)
   is
      Tile  : constant Natural := Boards.Next_Tile (Board, Position (Pass));
      Own   : constant Share := Share_Of (Tile, Thread, Source.Keys.Length);
      Whole : constant Share := Share_Of (Tile, 0, Source.Keys.Length);

      Items : Stripe;
      Ranks : array (Row_Number) of Unsigned_32;
      Found : Digit;
      Place : Slot;

      --  Of the thread's digit.
      Count, First_Slot, Start : Unsigned_64;
   begin
      Load (Source.Keys, Own, Items);
      for Counts of Of_Warps.Data loop
         Counts (Thread) := 0;
      end loop;
      Sync_Threads;

      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Found := Digit_Or_Last (Items (Row), Has (Own, Row), How, Pass);
         Ranks (Row) := Ranked (Found);
      end loop;
      Sync_Threads;

      Count := Unsigned_64 (Count_In_Tile);
      if Tile > 0 then
         Boards.Post
           (Board, Place_Of_Notice (Tile, Thread), Own_Count (Pass) or Count);
      end if;
      First_Slot := Sums.Block_Exclusive_Scan (Count, Initial => 0);
      Turn_Counts_Into_Slots (Unsigned_32 (First_Slot));
      Sync_Threads;

      for Row in Row_Number loop
         pragma Loop_Optimize (Unroll);
         Found := Digit_Or_Last (Items (Row), Has (Own, Row), How, Pass);
         Place := Of_Warps.Data (Thread / Lanes_In_Warp) (Found) + Ranks (Row);
         Sorted.Data (Place) := Items (Row);
         if Has_Values then
            Came_From.Data (Place) :=
              Unsigned_16 (Start_In_Tile (Thread) + Row * Lanes_In_Warp);
         end if;
      end loop;

      Start := Start_In_Target (Board, Tile, Pass);
      Boards.Post (Board, Place_Of_Notice (Tile, Thread),
                   Running_Count (Pass) or (Start + Count));
      To_Target.Data (Thread) := Position (Start - First_Slot);
      Sync_Threads;
      Write_Tile (Source, Target, Whole, How, Pass);
   end Distribute_Tiles;

   function Tile_Count (Length : Position) return Positive is
     (Tiles_For (Length, Position (Tile_Length)));

   function Board_At (Start : System.Address; Length : Position) return Span is
     (Boards.Span_At (Start, Place_Of_Notice (Tile_Count (Length), 0)));

   function Board_Bytes (Length : Position) return Position is
     (Place_Of_Notice (Tile_Count (Length), 0) * Boards.Bytes);

   procedure Distribute
     (Source, Target : Pairs;
      Board          : Span;
      How            : Radix_Boards.Plan;
      Pass           : Radix_Boards.Pass_Number;
      Stream         : Driver_Types.Stream_T) is
   begin
      pragma CUDA_Execute
        (Distribute_Tiles (Source, Target, Board, How, Pass),
         Tile_Count (Source.Keys.Length), Threads_In_Block, 0, Stream);
   end Distribute;

end CUDA.Algorithms.Radix_Passes;
