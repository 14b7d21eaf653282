--  Kernels that NVIDIA's tools or GNAT's runtime get wrong on a GPU, if they are built the plain way.

with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;
with Kernels; use Kernels;

procedure Main is
   Items   : constant Vector_Access := new Vector'(0 .. 127 => 0);
   Rows    : constant Flag_Rows_Access := new Flag_Rows'(others => (1 | 5 => True, others => False));
   Lowest  : constant Vector_Access := new Vector'(Integer'First .. Integer'First + 30 => 3);
   Highest : constant Vector_Access := new Vector'(Integer'Last - 30 .. Integer'Last => 3);
begin
   pragma CUDA_Execute (Number_From_First (Items, 9), 1, 1);
   Device_Synchronize;
   Expect ((for all I in 1 .. 9 => Items (I) = I), "a loop that counts from the first index");

   pragma CUDA_Execute (Count_Until_Carry (Items, 16#FFFF_FFFA#, 20), 1, 1);
   Device_Synchronize;
   Expect (Items (0) = 5, "a loop that exits on a carry");

   pragma CUDA_Execute (Sum_Shifted (Lowest, Items, Integer'First + 4, Integer'First + 15, 4), 1, 1);
   Device_Synchronize;
   Expect (Items (0) = 33, "a loop that reads from Integer'First on");

   Items (0 .. 2) := (others => 0);
   pragma CUDA_Execute (Sum_Around (Lowest, Items, Integer'First), 1, 1);
   Device_Synchronize;
   Expect (Items (0) = 6, "a read beside one whose index would overflow");

   pragma CUDA_Execute (Sum_Up_To (Highest, Highest, Items, Integer'Last, Integer'Last, 1), 1, 1);
   Device_Synchronize;
   Expect (Items (0) = 96, "a read at Integer'Last, whose index is a sum");

   pragma CUDA_Execute (Rank_Of_Greater (Items), 1, 3);
   Device_Synchronize;
   Expect (Items (0 .. 2) = (1, 1, 2), "the greater of two enumeration values");

   pragma CUDA_Execute (Bit_Seven_Of_All_But_One (Items), 1, 128);
   Device_Synchronize;
   Expect ((for all I in Items'Range => Items (I) = Boolean'Pos (I /= 7)), "a shift of 128 bits");

   Items.all := (others => 0);
   pragma CUDA_Execute (Increment_Twice (Items, Items), 1, 128);
   Device_Synchronize;
   Expect ((for all Item of Items.all => Item = 2), "one array as two arguments");

   pragma CUDA_Execute (Count_Under_Lock (Items), 1, 128);
   Device_Synchronize;
   Expect ((for all Item of Items.all => Item = 128), "a lock before a barrier");

   Items (0 .. 3) := (0, 0, 0, 10);
   pragma CUDA_Execute (Call_After_Local_Array (Items, 3), 1, 1);
   Device_Synchronize;
   Expect (Items (0) = 66, "a call after a local array of run-time size");

   pragma CUDA_Execute (Spill_Beside_Local_Array (Items), 1, 128);
   Device_Synchronize;
   Expect ((for all Index in 0 .. 127 => Items (Index) = Digest_Of (Index)), "spills beside a local array");

   pragma CUDA_Execute (Move_Flags (Rows, 3), 1, 128);
   Device_Synchronize;
   Expect ((for all Row of Rows.all => Row = Flags'(2 => True, others => False)), "packed slices");

   Conclude ("compiler_faults");
end Main;
