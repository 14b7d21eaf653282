with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package body Kernels is
   procedure Number_From_First (Items : Vector_Access; Count : Integer) is
   begin
      for Step in 1 .. Count loop
         Items (Items'First + Step) := Step;
      end loop;
   end Number_From_First;

   procedure Count_Until_Carry (Result : Vector_Access; Start, Count : Unsigned_32) is
   begin
      for Step in 1 .. Count loop
         exit when Start + Step < Start;
         Result (0) := Integer (Step);
      end loop;
   end Count_Until_Carry;

   procedure Sum_Shifted (Items, Result : Vector_Access; Low, High, By : Integer) is
      Sum   : Unsigned_32 := 0;
      Place : Integer := Low;
   begin
      loop
         Sum := Sum + Unsigned_32'Mod (Items (Place - By));
         Place := Place + 1;
         exit when Place >= High;
      end loop;
      Result (0) := Integer (Sum);
   end Sum_Shifted;

   procedure Sum_Around (Items, Result : Vector_Access; Place : Integer) is
      Sum : Unsigned_32 := Unsigned_32'Mod (Items (Items'Last));
      Own : Integer;
   begin
      for Step in 0 .. Result (1) loop
         Own := Place - Step;
         begin
            Sum := Sum + Unsigned_32'Mod (Items (Own + 1));
         exception
            when Constraint_Error => null;
         end;
         exit when Result (2) = Step;
         Sum := Sum + Unsigned_32'Mod (Items (Own - 1));
      end loop;
      Result (0) := Integer (Sum);
   end Sum_Around;

   procedure Sum_Up_To (Left, Right, Result : Vector_Access; Low, High, By : Integer) is
      Sum      : Unsigned_32 := 0;
      Previous : Integer;
      Index    : Integer;
   begin
      for Start in Low .. High loop
         for Place in Start .. High loop
            Previous := Place - 1;
            Index := Previous + By;
            Sum := Sum * 31 + Unsigned_32'Mod (Left (Index));
            Sum := Sum * 31 + Unsigned_32'Mod (Right (Index));
         end loop;
      end loop;
      Result (0) := Integer (Sum);
   end Sum_Up_To;

   procedure Rank_Of_Greater (Ranks : Vector_Access) is
      type Coded is (Low, Middle, High);
      for Coded use (Low => 3, Middle => 70, High => 9000);
   begin
      Ranks (Global_Index) := Coded'Pos (Coded'Max (Coded'Val (Global_Index mod 3), Middle));
   end Rank_Of_Greater;

   procedure Bit_Seven_Of_All_But_One (Bits : Vector_Access) is
      All_But_One : constant Unsigned_128 := not Shift_Left (1, Global_Index mod 128);
   begin
      Bits (Global_Index) := Integer (Shift_Right (All_But_One, 7) and 1);
   end Bit_Seven_Of_All_But_One;

   procedure Increment_Twice (Target, Source : Vector_Access) is
   begin
      for Round in 1 .. 2 loop
         Target (Global_Index) := Source (Global_Index) + 1;
      end loop;
   end Increment_Twice;

   Lock  : aliased Integer := 0;
   Count : Integer := 0 with Volatile;

   procedure Count_Under_Lock (Total : Vector_Access) is
      Unused : Integer;
   begin
      while Atomic_CAS (Lock'Access, 0, 1) /= 0 loop
         null;
      end loop;
      Thread_Fence;
      Count := Count + 1;
      Thread_Fence;
      Unused := Atomic_Exch (Lock'Access, 0);
      Sync_Threads;
      Total (Global_Index) := Count;
   end Count_Under_Lock;

   procedure Add_Last (Sum : in out Vector; Left, Right : Vector) is
   begin
      Sum (Sum'First) := Sum (Sum'First) + Left (Left'Last) + Right (Right'Last);
   end Add_Last;

   type Adder is access procedure (Sum : in out Vector; Left, Right : Vector);
   Add : Adder := Add_Last'Access with Volatile;

   procedure Descend (Items : Vector_Access; Length : Positive; Depth : Natural) is
   begin
      declare
         Local : constant Vector (1 .. Length) := (others => Depth);
      begin
         Add (Items.all, Local, Local);
      end;
      Add (Items.all, Items (1 .. Length), Items (2 .. Length));
      if Depth > 0 then
         Descend (Items, Length, Depth - 1);
      end if;
      Items (1) := Depth;
   end Descend;

   procedure Call_After_Local_Array (Items : Vector_Access; Length : Positive) is
   begin
      Descend (Items, Length, Depth => 2);
   end Call_After_Local_Array;

   procedure Scramble (Items : out Vector; Seed : Unsigned_64) with No_Inline is
   begin
      for Index in Items'Range loop
         Items (Index) := Integer ((Seed * 7 + Unsigned_64 (Index)) mod 1_000);
      end loop;
   end Scramble;

   function Digest (Seed : Unsigned_64; Depth : Natural) return Unsigned_64 is
      Local : Vector (0 .. Integer (Seed mod 40));
      Sum   : Unsigned_64 := Seed;
   begin
      Scramble (Local, Seed);
      if Depth > 0 then
         Sum := Digest (Seed * 31 + 5, Depth - 1);
      end if;
      for Item of Local loop
         Sum := (Sum xor Shift_Right (Sum, 29)) * 6_364_136_223_846_793_005 + Unsigned_64 (Item);
      end loop;
      return Sum;
   end Digest;

   function Digest_Of (Number : Natural) return Integer is
     (Integer (Digest (Unsigned_64 (Number), Depth => Number mod 4) mod 2**30));

   procedure Spill_Beside_Local_Array (Result : Vector_Access) is
   begin
      Result (Global_Index) := Digest_Of (Global_Index);
   end Spill_Beside_Local_Array;

   procedure Move_Flags (Rows : Flag_Rows_Access; Distance : Positive) is
      Own : constant access Flags := Rows (Global_Index)'Access;
   begin
      Own (1 .. 8 - Distance) := Own (1 + Distance .. 8);
   end Move_Flags;
end Kernels;
