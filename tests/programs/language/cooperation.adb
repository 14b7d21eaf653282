with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions; use CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Interfaces.C;
with System.Atomic_Operations.Exchange;

package body Cooperation is
   subtype Long is Long_Long_Integer;

   procedure Warps (Into : Log_Access) is
      package Longs is new Shuffles (Long);
      package Colours is new Shuffles (Colour);
      I   : constant Natural := Global_Index;
      Own : constant Long := Long (I) * 2**33 + 1;
   begin
      Into (8 * I .. 8 * I + 6) :=
        (Longs.Shuffle (Own, 5, Width => 8),
         Longs.Shuffle_Down (Own, 3, Width => 16),
         Longs.Shuffle_Up (Own, 2),
         Longs.Shuffle_Xor (Own, 9),
         Colour'Pos (Colours.Shuffle_Xor (Colour'Val (I mod 3), 1)),
         Long (Ballot (I mod 4 = 0)),
         Boolean'Pos (Vote_All (I < 40)) * 10 + Boolean'Pos (Vote_Any (I = 40)));
      Sync_Warp;
      Thread_Fence;

      --  The last item has the three results as its hundreds, tens and ones.
      Into (8 * I + 7) := Long (Sync_Threads_Count (I < 50)) * 100;
      Into (8 * I + 7) := Into (8 * I + 7) + Boolean'Pos (Sync_Threads_And (I < 63)) * 10;
      Into (8 * I + 7) := Into (8 * I + 7) + Boolean'Pos (Sync_Threads_Or (I = 63));
   end Warps;

   type Lock is mod 2**32 with Atomic;
   package Locks is new System.Atomic_Operations.Exchange (Lock);

   Whole, Least, Most, Swapped, Winners : aliased Integer := 0;
   Bits    : aliased Interfaces.C.unsigned := 0;
   Fetched : aliased Interfaces.Unsigned_32 := 0;
   Single  : aliased Float := 0.0;
   Double  : aliased Long_Float := 0.0;
   Taken   : aliased Lock := 0;

   procedure Atomics (Into : Log_Access) is
      function Fetch_Add
        (Target : access Interfaces.Unsigned_32; Value : Interfaces.Unsigned_32; Order : Integer := 0)
         return Interfaces.Unsigned_32
      with Import, Convention => Intrinsic, External_Name => "__atomic_fetch_add_4";

      I      : constant Natural := Global_Index;
      Unused : Long :=
        Long (Atomic_Add (Whole'Access, I))
        + Long (Atomic_Min (Least'Access, -I))
        + Long (Atomic_Max (Most'Access, I - 9))
        + Long (Atomic_Add (Single'Access, 0.5))
        + Long (Atomic_Add (Double'Access, 0.25))
        + Long (Fetch_Add (Fetched'Access, 2))
        + Long (On_Unsigned.Bit_Or (Bits'Access, Interfaces.C."**" (2, I mod 8)))
        + Atomic_Max (Into (9)'Access, Long (I) * 2**40);
   begin
      if Atomic_CAS (Swapped'Access, 0, 7) = 0 then
         Unused := Long (Atomic_Add (Winners'Access, 1));
      end if;
      if Locks.Atomic_Exchange (Taken, 1) = 0 then
         Unused := Long (Atomic_Add (Winners'Access, 10));
      end if;
      Sync_Threads;
      if I = 0 then
         Into (0 .. 8) :=
           (Long (Whole), Long (Least), Long (Most), Long (Single), Long (Double),
            Long (Fetched), Long (Bits), Long (Swapped), Long (Winners));
      end if;
   end Atomics;

   Scratch : aliased Log;
   pragma Machine_Attribute (Scratch, "shared");

   --  One pointer is to shared memory in some threads and to global memory in others,
   --  and another goes through memory. No rewrite may assume a space for them.
   procedure Either_Memory (Into : Log_Access) is
      type Pointer is access all Log;
      I      : constant Natural := Global_Index;
      Chosen : constant Pointer := (if I mod 2 = 0 then Scratch'Access else Pointer (Into));
      Stored : Pointer := Scratch'Access with Volatile;
   begin
      Scratch (I) := 0;
      Into (I) := 0;
      Chosen (I) := Long (I);
      Sync_Threads;
      Into (I) := Into (I) + 1000 * Stored (I);
   end Either_Memory;

   procedure Speak is
   begin
      Put_Line ("100% from the device");
      Put_Line ("integer ", -42);
      Put_Line ("float ", 0.5);
      Put_Long ("long ", 2**40);
   end Speak;
end Cooperation;
