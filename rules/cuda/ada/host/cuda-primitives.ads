--  The operations that have one body for the GPU and another for the host.
--  It is no part of the interface: use CUDA.Runtime_Api and CUDA.Device.
--
--  The body beside this file is the host's, where the caller is a grid of one
--  thread. bindgen has the device's, which must also fit this spec as earlier
--  releases wrote it. So the declarations must stay as they are.
--
--  Nothing here waits or raises unless its comment says so.

with CUDA.Vector_Types;
with Interfaces;
with System;

package CUDA.Primitives is

   subtype Word is Interfaces.Unsigned_32;

   type Tally is (Count, Every, Any);
   --  How a barrier combines the conditions of its threads.

   type Extent is (Block, Device, Whole_System);
   --  Whom a fence reaches. The device goes by the positions.

   type Source is (Numbered, Above, Below, Mirrored);
   --  The lane that a shuffle reads: number Operand of the caller's group, or
   --  the caller's lane plus, less or xor Operand.

   function Thread_Idx return Vector_Types.Uint3 with Inline_Always;
   --  The thread's place in its block. On the host it is (0, 0, 0).

   function Block_Idx return Vector_Types.Uint3 with Inline_Always;
   --  The block's place in the grid. On the host it is (0, 0, 0).

   function Block_Dim return Vector_Types.Dim3 with Inline_Always;
   --  The threads of a block along each axis. On the host it is (1, 1, 1).

   function Grid_Dim return Vector_Types.Dim3 with Inline_Always;
   --  The blocks of the grid along each axis. On the host it is (1, 1, 1).

   function Lane_Id return Natural with Inline_Always;
   --  The thread's place in its warp, in 0 .. 31. On the host it is 0.

   procedure Sync_Threads with Inline_Always;
   --  Waits for the block, every thread of which must come to the same call.
   --  On the host it does nothing.

   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural
   with Inline_Always;
   --  Waits in the same way. For Count it returns how many threads gave True.
   --  For Every and Any it returns 1 if all did, or if any did, and else 0.

   procedure Sync_Warp (Mask : Word) with Inline_Always;
   --  Waits for the lanes of Mask, which must have the caller's. Each that has
   --  not ended must call this with the same Mask. On the host it does
   --  nothing.

   procedure Fence (Reach : Extent) with Inline_Always;
   --  Keeps the caller's accesses to memory before it and after it in order,
   --  for those within Reach. On the host it does nothing.

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   with Inline_Always;
   --  Waits as Sync_Warp does, and returns another lane's Value. Width is the
   --  size of a group, and must be a power of two up to 32. The Shuffles of
   --  CUDA.Device say what happens at a group's ends. On the host it raises
   --  Program_Error.

   function Ballot (Condition : Boolean; Mask : Word) return Word
   with Inline_Always;
   --  Waits as Sync_Warp does, and returns a bit for each lane of Mask that
   --  gave True. On the host only that of lane 0 can be set.

   function Dynamic_Shared return System.Address with Inline_Always;
   --  The start of the block's dynamic shared memory. On the host it raises
   --  Program_Error.

   function Dynamic_Shared_Bytes return Natural with Inline_Always;
   --  The size of that memory, as the launch gave it. On the host it is 0.

   procedure Print (Format, Text : System.Address; Value : System.Address);
   --  Prints as C's printf does: from a kernel at the host's next
   --  synchronization. Format is a C string. It takes the C string Text and
   --  then, if it wants, the eight bytes at Value, as an integer or a double.
   --  Those are read in any case, and must be aligned to eight.

   function Copied
     (To, From : System.Address; Bytes : Interfaces.Unsigned_64)
      return System.Address
   with Import, Convention => Intrinsic, External_Name => "__builtin_memcpy";
   --  C's memcpy, whose result is To. It is the compiler's on both sides.

end CUDA.Primitives;
