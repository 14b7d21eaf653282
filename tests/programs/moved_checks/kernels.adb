with Ada.Exceptions;
with Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Kernels is
   package Lanes is new Shuffles (Integer);

   procedure Meet (Items, Sums : Numbers) is
      subtype Each_Thread is Integers (0 .. Threads - 1);
      package Board is new CUDA.Shared_Memory (Each_Thread);
      Own : constant Natural := Global_Index;
      Sum : Integer := 0;
   begin
      for Round in 1 .. Sums (Own) loop
         Board.Data (Own) := Round;
         if Sums (-1 - Own) = 1 then
            Board.Data (Own) := Items (Own + Round);
         end if;
         Sync_Threads;
         Sum := Sum + Lanes.Shuffle_Xor (Board.Data (Threads - 1 - Own), 1);
         Sync_Threads;
      end loop;
      Sums (Own) := Sum;
   end Meet;

   procedure Gather (Items, Left, Right, Result : Numbers) is
      package Seen is new CUDA.Shared_Memory (Integer);

      procedure Add_All (Items, Left, Right : Integers) is
         Sum : Integer := 0;
      begin
         for I in Left'Range loop
            Sum := Items (Left (I));
            Sum := Sum + Items (Right (I));
            Seen.Data := I;
         end loop;
         Result (3) := Sum;
      end Add_All;
      pragma No_Inline (Add_All);
   begin
      Seen.Data := 0;
      Add_All (Items.all, Left.all, Right.all);
   exception
      when Error : Constraint_Error =>
         Result (1) := Seen.Data;
         declare
            Text  : constant String := Ada.Exceptions.Exception_Message (Error);
            Start : constant Positive := Text'First + String'("kernels.adb:")'Length;
         begin
            Result (2) := Integer'Value (Text (Start .. Start + 1));
         end;
   end Gather;

   procedure Loop_From (First : Integer; From_Table : Boolean; Result : Numbers) is
      Table : constant Integers (1 .. 3) := (5, 6, 7);
   begin
      if From_Table then
         for I in Table (First) .. 0 loop
            Result (2) := I;
         end loop;
      else
         for I in First + 1 .. Result (2) loop
            Result (2) := I;
         end loop;
      end if;
   exception
      when Constraint_Error => Result (1) := 1;
   end Loop_From;

   procedure Fill_Slice (First, Count : Integer; Result : Numbers) is
   begin
      for I in Positive range First + 1 .. First + Count loop
         Result (I) := 9;
      end loop;
      Result (First .. First + Count - 1) := Result (First + 1 .. First + Count);
   exception
      when Constraint_Error => Result (1) := 1;
   end Fill_Slice;

   procedure Repeat_Check (Place : Integer; How : Repetition; Flag : Boolean; Result : Numbers) is
      type Pair is record
         Left, Right : Integer;
      end record;
      Pairs : array (0 .. 8) of Pair := (others => (1, 1));
      Items : array (0 .. 8) of Integer := (others => 1);
      Index : aliased Integer := 1;
      Alias : constant access Integer := Index'Access;
   begin
      case How is
         when After_Handler =>
            begin
               Index := Place * 2;
               Index := Place * 3;
            exception
               when Constraint_Error => null;
            end;
            Index := Place * 4;
         when In_Target =>
            Pairs (Place).Left := 5;
            Result (2) := Pairs (Result (2)).Left;
         when In_Other_Arm =>
            Result (2) := (if Flag then Items (Place) else -Items (Place));
         when After_Untaken_Arm =>
            Result (2) := (if Flag then Place + 1 else 0);
            Result (2) := Place + 1;
         when After_Alias =>
            Result (2) := Items (Index);
            Alias.all := Place;
            Result (2) := Items (Index);
      end case;
   exception
      when Constraint_Error => Result (1) := 1;
   end Repeat_Check;

   function Root_Of (Value : Float; Test : Root_Test; Flag : Boolean) return Float is
      use Ada.Numerics.Elementary_Functions;
      Number   : Float := Value;
      Has_Root : Boolean := False;
      Root     : Float := 0.0;
   begin
      case Test is
         when Above_Zero =>
            return (if Flag and then Value > 0.0 then Sqrt (Value) else 0.0);
         when Above_Less =>
            return (if Value > -5.0 then Sqrt (Value) else 0.0);
         when Either =>
            return (if Value >= 0.0 or else Flag then Sqrt (Value) else 0.0);
         when Changed =>
            return (if Value >= 0.0 then Sqrt (Value - 5.0) else 0.0);
         when Second_Of_Two =>
            return (if Value >= 0.0 and Flag then 0.0 else Sqrt (Value));
         when Earlier_Round =>
            for Round in 1 .. 2 loop
               Number := -Number;
               if Has_Root then
                  Root := Sqrt (Number);
               end if;
               Has_Root := Number > 0.0;
            end loop;
            return Root;
      end case;
   end Root_Of;

   procedure Take_Root (Value : Float; Test : Root_Test; Flag : Boolean; Result : Numbers) is
   begin
      Result (1) := Integer (Root_Of (Value, Test, Flag));
   exception
      when Ada.Numerics.Argument_Error => Result (1) := -1;
   end Take_Root;

   function Roundings_Of (Value, Other : Float) return Roundings is
     (Floor      => Float'Floor (Value),
      Ceiling    => Float'Ceiling (Value),
      Truncation => Float'Truncation (Value),
      Rounding   => Float'Rounding (Value),
      Unbiased   => Float'Unbiased_Rounding (Value),
      Signed     => Float'Copy_Sign (3.0, Value),
      Least      => Float'Min (Value, Other),
      Greatest   => Float'Max (Other, Value));

   procedure Round (Value, Other : Float; Result : Roundings_Access) is
   begin
      Result.all := Roundings_Of (Value, Other);
   end Round;
end Kernels;
