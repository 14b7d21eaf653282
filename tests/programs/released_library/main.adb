--  Uses all of the kernel library. It is built on the snapshot of an earlier release, whose library it gets.

with CUDA.Device_Arrays;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Kernels; use Kernels;

procedure Main is
   Grid_Size : constant := Blocks * Threads;

   procedure Test_Shared_And_Constant_Memory is
      package Arrays is new CUDA.Device_Arrays (Natural, Integer, Vector);
      function View is new Arrays.View (Vector_Access);

      On_Host   : Vector (0 .. Grid_Size - 1);
      On_Device : Arrays.Device_Array := Arrays.Allocate (On_Host'First, On_Host'Last);
   begin
      for I in On_Host'Range loop
         On_Host (I) := I;
      end loop;
      On_Device.Copy_From (On_Host);
      Offset.Set (1000);
      pragma CUDA_Execute (Reverse_Each_Block (View (On_Device)), Blocks, Threads, 4 * Threads);
      On_Device.Copy_To (On_Host);
      for I in On_Host'Range loop
         declare
            Thread        : constant Natural := I mod Threads;
            Last_Of_Block : constant Natural := I - Thread + Threads - 1;
         begin
            Expect (On_Host (I) = 1000 + Last_Of_Block - Thread, "element" & I'Image);
         end;
      end loop;
   end Test_Shared_And_Constant_Memory;

   procedure Test_Warps_And_Barriers is
      Seen : constant Observations_Access := new Observations;
   begin
      pragma CUDA_Execute (Observe_Others (Seen), 1, Threads);
      Device_Synchronize;
      for Thread in Seen'Range loop
         declare
            Lane   : constant Natural := Thread mod 32;
            First  : constant Natural := Thread - Lane;
            Above  : constant Natural := (if Lane = 31 then Thread else Thread + 1);
            Wanted : constant Observation :=
              (Numbered     => First + 3,
               Above        => Above,
               Below        => (if Lane mod 8 < 2 then Thread else Thread - 2),
               Opposite     => First + 31 - Lane,
               Counted      => 50,
               Double_Above => Long_Float (Above) + 0.5,
               Odd_Lanes    => 16#AAAA_AAAA#,
               All_Agree    => First = 0,
               One_Agrees   => First = 32);
         begin
            Expect (Seen (Thread) = Wanted, "shuffles and votes of thread" & Thread'Image);
         end;
      end loop;
   end Test_Warps_And_Barriers;

   procedure Test_Atomics is
      Found : constant Totals_Access := new Totals;
   begin
      pragma CUDA_Execute (Accumulate (Found), Blocks, Threads);
      Device_Synchronize;
      Expect (Found.Sum = Grid_Size * (Grid_Size - 1) / 2, "sums in shared and global memory");
      Expect (Found.Least = 1 - Grid_Size and Found.Most = Grid_Size - 1, "a minimum and a maximum");
      Expect (Found.Winners = 1 and Found.Last_Swapped = 9, "exchanges");
      Expect (Found.Long_Sum = Grid_Size * 2**40, "a sum of 64 bits");
      Expect (Found.Single_Sum = 64.0 and Found.Double_Sum = 32.0, "sums of floats");
   end Test_Atomics;
begin
   Test_Shared_And_Constant_Memory;
   Test_Warps_And_Barriers;
   Test_Atomics;
   pragma CUDA_Execute (Print, 1, 1);
   Device_Synchronize;
   Conclude ("released_library");
end Main;
