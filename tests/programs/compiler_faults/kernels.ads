--  Each body has just the form that shows its fault. A tidier one may pass without the cure.

with CUDA.Storage_Pools;
with Interfaces; use Interfaces;

package Kernels is
   type Vector is array (Integer range <>) of Integer;
   type Vector_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Number_From_First (Items : Vector_Access; Count : Integer) with CUDA_Global;
   --  A loop whose index check compares an index with the bound that it counts up from.

   procedure Count_Until_Carry (Result : Vector_Access; Start, Count : Unsigned_32) with CUDA_Global;
   --  The same exit from a loop, written out.

   procedure Sum_Shifted (Items, Result : Vector_Access; Low, High, By : Integer) with CUDA_Global;
   --  A loop whose index is a difference, which may be Integer'First.

   procedure Sum_Around (Items, Result : Vector_Access; Place : Integer) with CUDA_Global;
   --  Reads the element after Place, and leaves the loop before it would read the one before.

   procedure Sum_Up_To (Left, Right, Result : Vector_Access; Low, High, By : Integer) with CUDA_Global;
   --  A loop whose index is I - 1 + By, where I + By may overflow.

   procedure Rank_Of_Greater (Ranks : Vector_Access) with CUDA_Global;
   --  A 16-bit maximum that is then compared with its operand.

   procedure Bit_Seven_Of_All_But_One (Bits : Vector_Access) with CUDA_Global;
   --  The complement of a 128-bit shift, of which only low bits are used.

   procedure Increment_Twice (Target, Source : Vector_Access) with CUDA_Global;
   --  Reads an element again after a store through another parameter.

   procedure Count_Under_Lock (Total : Vector_Access) with CUDA_Global;
   --  A barrier directly after a critical section.

   procedure Call_After_Local_Array (Items : Vector_Access; Length : Positive) with CUDA_Global;
   --  Gives an array's stack back, and then passes arguments that are too many for registers.

   function Digest_Of (Number : Natural) return Integer;

   procedure Spill_Beside_Local_Array (Result : Vector_Access) with CUDA_Global;
   pragma Machine_Attribute (Spill_Beside_Local_Array, "launch_bounds", 1024, 2);
   --  Leaves so few registers that a function with an array of run-time size spills its parameters.

   type Flags is array (1 .. 8) of Boolean with Pack;
   type Flag_Rows is array (0 .. 127) of aliased Flags;
   type Flag_Rows_Access is access Flag_Rows with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Move_Flags (Rows : Flag_Rows_Access; Distance : Positive) with CUDA_Global;
   --  Each thread copies a packed slice of its own, in the same word as those of its neighbours.
end Kernels;
