with Ada.Numerics.Elementary_Functions;
with Ada.Unchecked_Conversion;
with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with System;

package body Inspected is
   procedure Fill_Rows (Target : Matrix_Access; Rows : Integer) is
   begin
      for Row in 1 .. Rows loop
         Target (Row, Global_Index) := 1.0;
         Sync_Threads;
      end loop;
   end Fill_Rows;

   procedure Fill (Target : out Vector) is
   begin
      for Index in Target'Range loop
         Target (Index) := 1.0;
      end loop;
   end Fill;

   procedure Fill_In_Callee (Target : Vector_Access) is
   begin
      Fill (Target.all);
   end Fill_In_Callee;

   procedure Read_If_Asked (Target, Source : Vector_Access; Is_Asked : Boolean) is
   begin
      if Is_Asked then
         Target (0) := Source (0);
      end if;
   end Read_If_Asked;

   procedure Reverse_In_Tile (Items : Counts_Access) is
      package Tile is new CUDA.Shared_Memory (Counts);
      Thread : constant Natural := Natural (Thread_Idx.X);
   begin
      Tile.Data (Thread) := Items (Thread);
      Sync_Threads;
      Items (Thread) := Tile.Data (1023 - Thread);
   end Reverse_In_Tile;

   procedure Copy_Quad (Target, Source : Quads_Access) is
   begin
      Target (Global_Index) := Source (Global_Index);
   end Copy_Quad;

   function "+" (Left, Right : Point) return Point is (Left.X + Right.X, Left.Y + Right.Y, Left.Z + Right.Z);

   procedure Sum_Of_Locals (Result : Point_Access; Seed : Float) is
      Points : array (1 .. 8) of Point := (others => (0.0, 0.0, 0.0));
      Sum    : Point := (0.0, 0.0, 0.0);
   begin
      for Index in Points'Range loop
         Points (Index).X := Seed * Float (Index);
      end loop;
      for Each of Points loop
         Sum := Sum + Each;
      end loop;
      Result.all := Sum;
   end Sum_Of_Locals;

   procedure Store_At_Thread (Items : Counts_Access) is
   begin
      Items (Natural (Thread_Idx.X)) := 1;
   end Store_At_Thread;

   procedure Wrap_Index (Items : Counts_Access; Index : Integer) is
   begin
      Items (Index mod 64) := 1;
   end Wrap_Index;

   procedure Take_Root (Value : Point_Access) is
   begin
      Value.X := Ada.Numerics.Elementary_Functions.Sqrt (Value.Y);
   end Take_Root;

   type Sample is record
      A, B, C, D, E : Float;
   end record;

   function Ends_Of_Aligned (Item : Sample) return Float is (Item.A + Item.E);
   function Ends_Of_Any (Item : Sample) return Float is (Item.A + Item.E);

   Kept : Sample;

   procedure Pass_Aligned (Value : Point_Access) is
   begin
      Kept.A := Value.Y;
      Value.X := Ends_Of_Aligned (Kept);
   end Pass_Aligned;

   procedure Pass_Misaligned (Result : Point_Access; Packet : Bytes_Access; Start : Natural) is
      type Twenty is array (0 .. 19) of Unsigned_8;
      function To_Sample is new Ada.Unchecked_Conversion (Twenty, Sample);
   begin
      Result.X := Ends_Of_Any (To_Sample (Twenty (Packet (Start .. Start + 19))));
   end Pass_Misaligned;

   procedure Wait_For_Flag (Ready : Flag_Access) is
   begin
      while Ready.all = 0 loop
         null;
      end loop;
      Ready.all := 2;
   end Wait_For_Flag;

   procedure Step_Latch (State : Latch_Access) is
   begin
      State.all := State.all + 1;
   end Step_Latch;

   procedure Use_Each_Order (Items : Counts_Access) is
      function Load (Place : System.Address; Order : Integer) return Unsigned_32
      with Import, Convention => Intrinsic, External_Name => "__atomic_load_4";
      procedure Store (Place : System.Address; Value : Unsigned_32; Order : Integer)
      with Import, Convention => Intrinsic, External_Name => "__atomic_store_4";
      function Add (Place : System.Address; Value : Unsigned_32; Order : Integer) return Unsigned_32
      with Import, Convention => Intrinsic, External_Name => "__atomic_fetch_add_4";

      Relaxed         : constant := 0;
      Acquire         : constant := 2;
      Release         : constant := 3;
      Acquire_Release : constant := 4;
      Sequential      : constant := 5;

      Place : constant System.Address := Items (0)'Address;
      Value : Unsigned_32;
   begin
      Value := Load (Place, Relaxed);
      Value := Load (Place, Acquire) + Value;
      Store (Place, Value, Relaxed);
      Store (Place, Value, Release);
      Value := Add (Place, Value, Relaxed);
      Value := Add (Place, Value, Acquire);
      Value := Add (Place, Value, Release);
      Value := Add (Place, Value, Acquire_Release);
      Value := Add (Place, Value, Sequential);
   end Use_Each_Order;

   procedure Add_To_Count (Count : access Integer) is
      Unused : constant Integer := CUDA.Device_Atomic_Functions.Atomic_Add (Count, 1);
   begin
      null;
   end Add_To_Count;

   procedure Count_Until_Carry (Items : Counts_Access; Start, Count : Unsigned_32) is
   begin
      for Step in 1 .. Count loop
         exit when Start + Step < Start;
         Items (Integer (Step)) := 1;
      end loop;
   end Count_Until_Carry;

   procedure Keep_Greater (Packet : Bytes_Access) is
   begin
      Packet (0) := Unsigned_8'Max (Packet (1), Packet (2));
   end Keep_Greater;

   procedure Clear_One_Bit (Result : access Unsigned_64; Bit : Natural) is
   begin
      Result.all := Unsigned_64'Mod (not Shift_Left (Unsigned_128'(1), Bit mod 128));
   end Clear_One_Bit;

   function Quotient (Left, Right : Integer) return Integer is (Left / Right) with No_Inline;

   procedure Divide_Unguarded (Items : Counts_Access) is
   begin
      Items (0) := Quotient (Items (1), Items (2));
   end Divide_Unguarded;

   procedure Divide_Guarded (Items : Counts_Access) is
   begin
      Items (0) := Quotient (Items (1), Items (2));
   exception
      when Constraint_Error => Items (0) := 0;
   end Divide_Guarded;

   procedure Take_Root (Item : access Float) is
   begin
      Item.all := Ada.Numerics.Elementary_Functions.Sqrt (Item.all);
   end Take_Root;

   procedure Count_Ones (Items : Counts_Access) is
      function Ones (Bits : Integer) return Integer with Import, Convention => C, External_Name => "__popc";
   begin
      Items (0) := Ones (Items (1));
   end Count_Ones;
end Inspected;
