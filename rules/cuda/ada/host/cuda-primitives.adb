--  Kernel code that is called on the host is a grid of one thread.

package body CUDA.Primitives is

   function Thread_Idx return Vector_Types.Uint3 is (0, 0, 0);
   function Block_Idx return Vector_Types.Uint3 is (0, 0, 0);
   function Block_Dim return Vector_Types.Dim3 is (1, 1, 1);
   function Grid_Dim return Vector_Types.Dim3 is (1, 1, 1);
   function Lane_Id return Natural is (0);

   procedure Sync_Threads is null;
   procedure Sync_Warp (Mask : Word) is null;
   procedure Fence (Reach : Extent) is null;

   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural is
      pragma Unreferenced (Kind);
   begin
      --  Of one thread, each kind of tally gives the same.
      return (if Condition then 1 else 0);
   end Sync_Threads;

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   is (raise Program_Error with "a shuffle needs a warp: launch the kernel");

   function Ballot (Condition : Boolean; Mask : Word) return Word is
      use type Word;
      Own_Lane : constant Word := 2#1#;
   begin
      return (if Condition then Mask and Own_Lane else 0);
   end Ballot;

   function Dynamic_Shared return System.Address is
     (raise Program_Error with "dynamic shared memory needs a launch");
   function Dynamic_Shared_Bytes return Natural is (0);

   procedure Print (Format, Text : System.Address; Value : System.Address) is
      procedure Print_Both
        (Format, Text : System.Address;
         Whole        : Long_Long_Integer;
         Real         : Long_Float)
      with Import, Convention => C_Variadic_1, External_Name => "printf";

      Whole : constant Long_Long_Integer with Import, Address => Value;
      Real  : constant Long_Float with Import, Address => Value;
   begin
      --  Integers and doubles travel in separate registers, so printf finds
      --  the one that the format asks for.
      Print_Both (Format, Text, Whole, Real);
   end Print;

end CUDA.Primitives;
