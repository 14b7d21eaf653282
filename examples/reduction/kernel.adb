with CUDA.Device; use CUDA.Device;
with CUDA.Device_Atomic_Functions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;

package body Kernel is

   package Lanes is new Shuffles (Number);

   --  Lane zero gets the sum of all lanes.
   function Warp_Sum (Own : Number) return Number is
      Result : Number := Own;
   begin
      for Level in reverse 0 .. 4 loop
         Result := Result + Lanes.Shuffle_Down (Result, 2**Level);
      end loop;
      return Result;
   end Warp_Sum;

   procedure Sum (Values, Total : Numbers_Access) is
      Warp    : constant Natural := Natural (Thread_Idx.X) / 32;
      Partial : Numbers (0 .. Natural (Block_Dim.X) / 32 - 1)
      with Import, Address => Dynamic_Shared_Address;
      Index   : Natural := Global_Index;
      Own     : Number := 0;
   begin
      while Index in Values'Range loop
         Own := Own + Values (Index);
         Index := Index + Global_Size;
      end loop;

      Own := Warp_Sum (Own);
      if Lane_Id = 0 then
         Partial (Warp) := Own;
      end if;
      Sync_Threads;

      if Warp = 0 then
         Own := Warp_Sum
           (if Lane_Id in Partial'Range then Partial (Lane_Id) else 0);
         if Lane_Id = 0 then
            Own := CUDA.Device_Atomic_Functions.Atomic_Add
              (Total (0)'Access, Own);
         end if;
      end if;
   end Sum;

end Kernel;
