with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Kernels is
   package Integer_Shuffles is new Shuffles (Integer);
   package Double_Shuffles is new Shuffles (Long_Float);
   package Block_Sum is new CUDA.Shared_Memory (Integer);

   procedure Reverse_Each_Block (V : Vector_Access) is
      Thread : constant Natural := Natural (Thread_Idx.X);
      Tile   : Vector (0 .. Dynamic_Shared_Bytes / 4 - 1) with Import, Address => Dynamic_Shared_Address;
   begin
      Tile (Thread) := V (Global_Index);
      Sync_Threads;
      V (Global_Index) := Tile (Tile'Last - Thread) + Offset.Data;
   end Reverse_Each_Block;

   procedure Observe_Others (Seen : Observations_Access) is
      use Integer_Shuffles;
      Thread : constant Natural := Global_Index;
      Mine   : Observation renames Seen (Thread);
   begin
      Mine.Numbered := Shuffle (Thread, From => 3);
      Mine.Above := Shuffle_Down (Thread, By => 1);
      Mine.Below := Shuffle_Up (Thread, By => 2, Width => 8);
      Mine.Opposite := Shuffle_Xor (Thread, Bits => 31);
      Mine.Double_Above := Double_Shuffles.Shuffle_Down (Long_Float (Thread) + 0.5, By => 1);
      Sync_Warp;
      Mine.Odd_Lanes := Long_Long_Integer (Ballot (Lane_Id mod 2 = 1));
      Mine.All_Agree := Vote_All (Thread < 40);
      Mine.One_Agrees := Vote_Any (Thread = 40);
      Mine.Counted := Sync_Threads_Count (Thread < 50);
   end Observe_Others;

   procedure Accumulate (Into : Totals_Access) is
      Thread     : constant Natural := Global_Index;
      Is_First   : constant Boolean := Natural (Thread_Idx.X) = 0;
      Old        : Integer;
      Old_Long   : Long_Long_Integer;
      Old_Single : Float;
      Old_Double : Long_Float;
   begin
      if Is_First then
         Block_Sum.Data := 0;
      end if;
      Sync_Threads;
      Old := Atomic_Add (Block_Sum.Data'Access, Thread);
      Thread_Fence_Block;
      Sync_Threads;
      if Is_First then
         Old := Atomic_Add (Into.Sum'Access, Block_Sum.Data);
      end if;

      Old := Atomic_Min (Into.Least'Access, -Thread);
      Old := Atomic_Max (Into.Most'Access, Thread);
      Old := Atomic_Exch (Into.Last_Swapped'Access, 9);
      Old_Long := Atomic_Add (Into.Long_Sum'Access, 2**40);
      Old_Single := Atomic_Add (Into.Single_Sum'Access, 0.5);
      Old_Double := Atomic_Add (Into.Double_Sum'Access, 0.25);
      Thread_Fence;
      if Atomic_CAS (Into.Owner'Access, 0, Thread + 1) = 0 then
         Old := Atomic_Add (Into.Winners'Access, 1);
      end if;
      Thread_Fence_System;
   end Accumulate;

   procedure Print is
   begin
      Put_Line ("100% from the device");
      Put_Line ("integer ", Integer'(-42));
      Put_Line ("float ", Float'(0.5));
      Put_Long ("long ", Long_Long_Integer'(2**40));
   end Print;
end Kernels;
