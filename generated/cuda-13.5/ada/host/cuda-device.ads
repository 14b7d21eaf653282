--  For kernels: barriers, fences, warp operations, dynamic shared memory and
--  printing. Thread_Idx and Sync_Threads are in CUDA.Runtime_Api.

with Interfaces;
with System;

package CUDA.Device is

   subtype Lane is Natural range 0 .. 31;
   subtype Lane_Mask is Interfaces.Unsigned_32;
   subtype Warp_Width is Positive range 1 .. 32
   with Static_Predicate => Warp_Width in 1 | 2 | 4 | 8 | 16 | 32;

   Full_Warp : constant Lane_Mask := 16#FFFF_FFFF#;

   function Global_Index return Natural with Inline_Always;
   --  The thread's place in the grid along X, from zero.

   function Global_Size return Positive with Inline_Always;
   --  The grid's threads along X: the step of a grid-stride loop.

   function Lane_Id return Lane with Inline_Always;

   --  Barriers for the block that also combine a condition from each thread.

   function Sync_Threads_Count (Condition : Boolean) return Natural
   with Inline_Always;
   function Sync_Threads_And (Condition : Boolean) return Boolean
   with Inline_Always;
   function Sync_Threads_Or (Condition : Boolean) return Boolean
   with Inline_Always;

   procedure Sync_Warp (Mask : Lane_Mask := Full_Warp) with Inline_Always;

   procedure Thread_Fence_Block with Inline_Always;
   procedure Thread_Fence with Inline_Always;
   procedure Thread_Fence_System with Inline_Always;

   --  Every lane of Mask must make the same vote or shuffle.

   function Ballot
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Lane_Mask
   with Inline_Always;
   function Vote_All
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Boolean
   with Inline_Always;
   function Vote_Any
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Boolean
   with Inline_Always;

   generic
      type Item is private;
   package Shuffles is
      --  Each gives the Value of another lane in a group of Width lanes, or the
      --  caller's own where that lane is outside the group.

      function Shuffle
        (Value : Item;
         From  : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      with Inline_Always;

      function Shuffle_Down
        (Value : Item;
         By    : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      with Inline_Always;

      function Shuffle_Up
        (Value : Item;
         By    : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      with Inline_Always;

      function Shuffle_Xor
        (Value : Item;
         Bits  : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      with Inline_Always;
   end Shuffles;

   function Dynamic_Shared_Address return System.Address with Inline_Always;
   function Dynamic_Shared_Bytes return Natural with Inline_Always;
   --  The block's memory that the launch asked for. Lay an array over it.

   --  Each prints one line, at the host's next synchronization. Text is cut
   --  after Longest_Text characters.

   Longest_Text : constant := 255;

   procedure Put_Line (Text : String);
   procedure Put_Line (Text : String; Value : Integer);
   procedure Put_Line (Text : String; Value : Float);
   procedure Put_Long (Text : String; Value : Long_Long_Integer);
   procedure Put_Long (Text : String; Value : Long_Float);

end CUDA.Device;
