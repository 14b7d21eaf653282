--  The operations that have one body for the GPU and another for the host.
--  It is no part of the interface: use CUDA.Runtime_Api and CUDA.Device.

with CUDA.Vector_Types;
with Interfaces;
with System;

package CUDA.Primitives is

   subtype Word is Interfaces.Unsigned_32;

   type Tally is (Count, Every, Any);
   type Extent is (Block, Device, Whole_System);
   type Source is (Numbered, Above, Below, Mirrored);

   function Thread_Idx return Vector_Types.Uint3 with Inline_Always;
   function Block_Idx return Vector_Types.Uint3 with Inline_Always;
   function Block_Dim return Vector_Types.Dim3 with Inline_Always;
   function Grid_Dim return Vector_Types.Dim3 with Inline_Always;
   function Lane_Id return Natural with Inline_Always;

   procedure Sync_Threads with Inline_Always;
   function Sync_Threads (Kind : Tally; Condition : Boolean) return Natural
   with Inline_Always;
   procedure Sync_Warp (Mask : Word) with Inline_Always;
   procedure Fence (Reach : Extent) with Inline_Always;

   function Shuffle
     (From : Source; Value, Operand, Width, Mask : Word) return Word
   with Inline_Always;
   function Ballot (Condition : Boolean; Mask : Word) return Word
   with Inline_Always;

   function Dynamic_Shared return System.Address with Inline_Always;
   function Dynamic_Shared_Bytes return Natural with Inline_Always;

   procedure Print (Format, Text : System.Address; Value : System.Address);
   --  Format takes the C string Text and then, if it wants, the eight bytes at
   --  Value, as an integer or a double.

end CUDA.Primitives;
