--  The primitives on the device, as calls of ../prelude/intrinsics.cuh.

with Interfaces.C;

package body CUDA.Primitives is
   use Interfaces.C;

   subtype Axis is Natural range 0 .. 2;
   X : constant Axis := 0;
   Y : constant Axis := 1;
   Z : constant Axis := 2;

   function Thread_Index (Along : Axis) return unsigned
   with Import, Convention => C, External_Name => "cuda_thread_index";

   function Block_Index (Along : Axis) return unsigned
   with Import, Convention => C, External_Name => "cuda_block_index";

   function Block_Size (Along : Axis) return unsigned
   with Import, Convention => C, External_Name => "cuda_block_size";

   function Grid_Size (Along : Axis) return unsigned
   with Import, Convention => C, External_Name => "cuda_grid_size";

   function Thread_Idx return Vector_Types.Uint3 is
     (Thread_Index (X), Thread_Index (Y), Thread_Index (Z));

   function Block_Idx return Vector_Types.Uint3 is
     (Block_Index (X), Block_Index (Y), Block_Index (Z));

   function Block_Dim return Vector_Types.Dim3 is
     (Block_Size (X), Block_Size (Y), Block_Size (Z));

   function Grid_Dim return Vector_Types.Dim3 is
     (Grid_Size (X), Grid_Size (Y), Grid_Size (Z));

   function Lane_Id return Natural is
      function Lane return Natural
      with Import, Convention => C, External_Name => "cuda_lane";
   begin
      return Lane;
   end Lane_Id;

   procedure Sync_Threads is
      procedure Wait
      with Import, Convention => C, External_Name => "cuda_sync_threads";
   begin
      Wait;
   end Sync_Threads;

   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural is
      function Wait_And_Count (Condition : Natural) return Natural
      with Import, Convention => C, External_Name => "cuda_sync_threads_count";

      --  Every thread has the condition if none lacks it.
      Is_Counted : constant Boolean :=
        (if Kind = Every then not Condition else Condition);
      Counted    : constant Natural :=
        Wait_And_Count (Boolean'Pos (Is_Counted));
   begin
      return (case Kind is
                 when Count => Counted,
                 when Every => Boolean'Pos (Counted = 0),
                 when Any   => Boolean'Pos (Counted /= 0));
   end Sync_Threads;

   procedure Sync_Warp (Mask : Word) is
      procedure Wait (Mask : Word)
      with Import, Convention => C, External_Name => "cuda_sync_warp";
   begin
      Wait (Mask);
   end Sync_Warp;

   procedure Fence (Reach : Extent) is
      procedure Fence_For (Reach : Natural)
      with Import, Convention => C, External_Name => "cuda_fence";
   begin
      Fence_For (Extent'Pos (Reach));
   end Fence;

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   is
      function From_Numbered (Value, Operand, Width, Mask : Word) return Word
      with Import, Convention => C, External_Name => "cuda_shuffle";

      function From_Above (Value, Operand, Width, Mask : Word) return Word
      with Import, Convention => C, External_Name => "cuda_shuffle_down";

      function From_Below (Value, Operand, Width, Mask : Word) return Word
      with Import, Convention => C, External_Name => "cuda_shuffle_up";

      function From_Mirrored (Value, Operand, Width, Mask : Word) return Word
      with Import, Convention => C, External_Name => "cuda_shuffle_xor";
   begin
      return (case From is
                 when Numbered => From_Numbered (Value, Operand, Width, Mask),
                 when Above    => From_Above (Value, Operand, Width, Mask),
                 when Below    => From_Below (Value, Operand, Width, Mask),
                 when Mirrored => From_Mirrored (Value, Operand, Width, Mask));
   end Shuffle;

   function Ballot (Condition : Boolean; Mask : Word) return Word is
      function Vote (Condition : Natural; Mask : Word) return Word
      with Import, Convention => C, External_Name => "cuda_ballot";
   begin
      return Vote (Boolean'Pos (Condition), Mask);
   end Ballot;

   function Dynamic_Shared return System.Address is
      function Start return System.Address
      with Import, Convention => C,
           External_Name => "cuda_dynamic_shared_address";
   begin
      return Start;
   end Dynamic_Shared;

   function Dynamic_Shared_Bytes return Natural is
      function Bytes return Natural
      with Import, Convention => C,
           External_Name => "cuda_dynamic_shared_bytes";
   begin
      return Bytes;
   end Dynamic_Shared_Bytes;

   procedure Print (Format, Text : System.Address; Value : System.Address) is
      procedure Print_Listed (Format, Values : System.Address)
      with Import, Convention => C, External_Name => "vprintf";

      --  vprintf takes its values one after another in memory. An address only
      --  serves to carry the eight bytes of an integer or a double.
      Bytes  : constant System.Address with Import, Address => Value;
      Listed : aliased constant array (1 .. 2) of System.Address :=
        (Text, Bytes);
   begin
      Print_Listed (Format, Listed'Address);
   end Print;

end CUDA.Primitives;
