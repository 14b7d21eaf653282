--  Every form of launch and argument, and the device API.

with Arguments.State; use Arguments;
with Common; use Common;
with Cooperation;
with CUDA.Driver_Types;
with CUDA.Exceptions;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Vector_Types;
with Expectations; use Expectations;
with Interfaces.C; use Interfaces.C;

procedure Main is
   subtype Long is Long_Long_Integer;
   type Values is array (Natural range <>) of Long;

   Into : constant Log_Access := new Log'(others => 0);

   procedure Expect_Log (Wanted : Values; What : String; From : Natural := 0) is
   begin
      Device_Synchronize;
      Expect ((for all I in Wanted'Range => Into (From + I) = Wanted (I)), What);
   end Expect_Log;

   procedure Test_Arguments is
      Table : constant Grid_Access := new Grid'(-3 .. 2 => (5 .. 9 => 11));
   begin
      pragma CUDA_Execute (Scalars (Into, True, Blue, -7, 'A', 2.0, 1.0E10, 5), 1, 1);
      Expect_Log ((1, 2, -7, 65, 2, 10**10, 5), "positional scalars");

      pragma CUDA_Execute
        (Scalars (Into, Wide => 6.0, Real => 5.0, Letter => 'B', Tiny => 3, Tint => Green, Flag => False), 1, 1);
      Expect_Log ((0, 1, 3, 66, 5, 6, 77), "named arguments out of order, and a default");

      pragma CUDA_Execute
        (Composites ((True, 9.0, Blue, Into), (4, 3), (1.0, 2.0, 30.0), (True, 2**50)), 1, 1);
      Expect_Log ((1, 9, 2, 403, 30, 2**50), "records and arrays by value");

      pragma CUDA_Execute (Pointers (Into (0)'Address, Into (1)'Access, Table), 1, 1);
      Expect_Log ((-3 * 1000 + 9, 11), "an address, an access parameter and a fat pointer");
   end Test_Arguments;

   procedure Test_Grids_And_Blocks is
      Stream : constant CUDA.Driver_Types.Stream_T := Stream_Create;
      Size   : constant CUDA.Vector_Types.Dim3 := (2, 3, 4);
      Count  : constant unsigned := Size.X + 3;
   begin
      pragma CUDA_Execute (Shape (Into), Size, (5, 6, 7));
      Expect_Log ((2, 3, 4, 5, 6, 7, 32), "a Dim3 and an aggregate");

      pragma CUDA_Execute (Shape (Into), Count, Size, 64, Stream);
      Expect_Log ((5, 1, 1, 2, 3, 4), "an integer, shared bytes and a stream");
   end Test_Grids_And_Blocks;

   procedure Test_Names is
      procedure Store_Integer (Into : Log_Access; Value : Integer) renames Store;
      procedure Store_Float (Into : Log_Access; Value : Float) renames Store;
   begin
      pragma CUDA_Execute (Store_Integer (Into, 1), 1, 1);
      pragma CUDA_Execute (Store_Float (Into, 2.0), 1, 1);
      pragma CUDA_Execute (Exported (Into), 1, 1);
      Launch_Hidden (Into);
      Expect_Log ((1, 2, 3, 4, 5), "overloaded, exported, hidden and generic kernels");
   end Test_Names;

   procedure Test_Device_Only is
   begin
      Into (0) := 5**3;
      pragma CUDA_Execute (Device_Only (Into), 1, 1);
      Expect_Log ((0 => 3 * 5), "CUDA_Device");
      begin
         Expect (Tripled (1) = 0, "a call of CUDA_Device on the host");
      exception
         when Program_Error => null;
      end;
   end Test_Device_Only;

   procedure Test_Package_Variables is
   begin
      pragma CUDA_Execute (State.Bump, 1, 1);
      pragma CUDA_Execute (State.Bump, 1, 1);
      pragma CUDA_Execute (State.Read (Into), 1, 1);
      Expect_Log ((0 => 1042), "the device's own variables");
      Expect (State.Count = 40, "the host's own variables");
   end Test_Package_Variables;

   procedure Test_Warps is
      function Value_Of (Thread : Integer) return Long is (Long (Thread) * 2**33 + 1);
   begin
      pragma CUDA_Execute (Cooperation.Warps (Into), 1, 64);
      for I in 0 .. 63 loop
         declare
            function Flipped (Bits : unsigned) return Integer is (Integer (unsigned (I) xor Bits));

            Wanted : constant Values :=
              (Value_Of (I / 8 * 8 + 5),                       --  Shuffle
               Value_Of (if I mod 16 < 13 then I + 3 else I),  --  Shuffle_Down
               Value_Of (if I mod 32 >= 2 then I - 2 else I),  --  Shuffle_Up
               Value_Of (Flipped (9)),                         --  Shuffle_Xor
               Long (Flipped (1) mod 3),                       --  Shuffle_Xor of a Colour
               16#1111_1111#,                                  --  Ballot
               (if I < 32 then 10 else 1),                     --  Vote_All and Vote_Any
               50 * 100 + 0 * 10 + 1);                         --  Sync_Threads_Count, _And and _Or
         begin
            Expect_Log (Wanted, "warp operations of thread" & I'Image, From => 8 * I);
         end;
      end loop;
   end Test_Warps;

   procedure Test_Atomics is
      Wanted : constant Values :=
        (255 * 128,     --  Whole, the sum of the threads' numbers
         -255,          --  Least
         255 - 9,       --  Most
         256 / 2,       --  Single
         256 / 4,       --  Double
         256 * 2,       --  Fetched
         2#1111_1111#,  --  Bits
         7,             --  Swapped
         1 + 10,        --  Winners: one of the swap, and one of the lock
         255 * 2**40);  --  The maximum that the threads keep in the log itself
   begin
      Into (9) := 0;
      pragma CUDA_Execute (Cooperation.Atomics (Into), 1, 256);
      Expect_Log (Wanted, "atomics");
   end Test_Atomics;

   procedure Test_Either_Memory is
   begin
      pragma CUDA_Execute (Cooperation.Either_Memory (Into), 1, 64);
      Expect_Log ((0, 1, 2000, 3, 4000, 5), "pointers into either memory");
   end Test_Either_Memory;

   --  run_bundle.py knows what this must print.
   procedure Test_Printing is
   begin
      pragma CUDA_Execute (Cooperation.Speak, 1, 1);
      Device_Synchronize;
   end Test_Printing;

   procedure Test_Launch_Bounds is
   begin
      pragma CUDA_Execute (Cooperation.Speak, 1, 64);
      Expect (False, "a launch beyond the launch bounds");
   exception
      when CUDA.Exceptions.Error_cudaErrorInvalidValue
         | CUDA.Exceptions.Error_cudaErrorLaunchOutOfResources => null;
   end Test_Launch_Bounds;
begin
   Test_Arguments;
   Test_Grids_And_Blocks;
   Test_Names;
   Test_Device_Only;
   Test_Package_Variables;
   Test_Warps;
   Test_Atomics;
   Test_Either_Memory;
   Test_Printing;
   Test_Launch_Bounds;
   Conclude ("language");
end Main;
