--  The primitives as calls of the simulator's scheduler, in grid.c.

package body CUDA.Primitives is

   type Position is record
      Thread_Idx, Block_Idx : Vector_Types.Uint3;
      Block_Dim, Grid_Dim   : Vector_Types.Dim3;
      Lane, Shared_Bytes    : Natural;
      Shared                : System.Address;
   end record
   with Convention => C;

   Here : Position
   with Import, Volatile, External_Name => "cuda_simulator_position";

   function Barrier (Condition : Natural) return Natural
   with Import, Convention => C, External_Name => "cuda_simulator_barrier";

   function Exchange (Kind : Natural; Value, Operand, Width, Mask : Word)
     return Word
   with Import, Convention => C, External_Name => "cuda_simulator_exchange";

   --  After the kinds of shuffle.
   Vote : constant Natural := Source'Pos (Source'Last) + 1;

   function Thread_Idx return Vector_Types.Uint3 is (Here.Thread_Idx);
   function Block_Idx return Vector_Types.Uint3 is (Here.Block_Idx);
   function Block_Dim return Vector_Types.Dim3 is (Here.Block_Dim);
   function Grid_Dim return Vector_Types.Dim3 is (Here.Grid_Dim);
   function Lane_Id return Natural is (Here.Lane);

   procedure Sync_Threads is
      Unused : constant Natural := Barrier (0);
   begin
      null;
   end Sync_Threads;

   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural is
     (case Kind is
         when Count => Barrier (Boolean'Pos (Condition)),
         when Every => Boolean'Pos (Barrier (Boolean'Pos (not Condition)) = 0),
         when Any   => Boolean'Pos (Barrier (Boolean'Pos (Condition)) /= 0));

   procedure Sync_Warp (Mask : Word) is
      Unused : constant Word := Exchange (Vote + 1, 0, 0, 32, Mask);
   begin
      null;
   end Sync_Warp;

   --  One thread runs at a time, so all of them see every store at once.
   procedure Fence (Reach : Extent) is null;

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   is (Exchange (Source'Pos (From), Value, Operand, Width, Mask));

   function Ballot (Condition : Boolean; Mask : Word) return Word is
     (Exchange (Vote, Boolean'Pos (Condition), 0, 32, Mask));

   function Dynamic_Shared return System.Address is (Here.Shared);
   function Dynamic_Shared_Bytes return Natural is (Here.Shared_Bytes);

   procedure Print (Format, Text : System.Address; Value : System.Address) is
      procedure Print_In_C (Format, Text, Value : System.Address)
      with Import, Convention => C, External_Name => "cuda_simulator_print";
   begin
      Print_In_C (Format, Text, Value);
   end Print;

end CUDA.Primitives;
