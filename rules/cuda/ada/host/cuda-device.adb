with CUDA.Primitives;

package body CUDA.Device is
   use Primitives;
   use type Word;

   function Global_Index return Natural is
     (Natural (Block_Idx.X) * Natural (Block_Dim.X) + Natural (Thread_Idx.X));

   function Global_Size return Positive is
     (Natural (Grid_Dim.X) * Natural (Block_Dim.X));

   function Global_Index_Y return Natural is
     (Natural (Block_Idx.Y) * Natural (Block_Dim.Y) + Natural (Thread_Idx.Y));

   function Global_Index_Z return Natural is
     (Natural (Block_Idx.Z) * Natural (Block_Dim.Z) + Natural (Thread_Idx.Z));

   function Global_Size_Y return Positive is
     (Natural (Grid_Dim.Y) * Natural (Block_Dim.Y));

   function Global_Size_Z return Positive is
     (Natural (Grid_Dim.Z) * Natural (Block_Dim.Z));

   function Lane_Id return Lane is (Primitives.Lane_Id);

   function Sync_Threads_Count (Condition : Boolean) return Natural is
     (Sync_Threads (Count, Condition));

   function Sync_Threads_And (Condition : Boolean) return Boolean is
     (Sync_Threads (Every, Condition) /= 0);

   function Sync_Threads_Or (Condition : Boolean) return Boolean is
     (Sync_Threads (Any, Condition) /= 0);

   procedure Sync_Warp (Mask : Lane_Mask := Full_Warp) is
   begin
      Primitives.Sync_Warp (Mask);
   end Sync_Warp;

   procedure Thread_Fence_Block is
   begin
      Fence (Block);
   end Thread_Fence_Block;

   procedure Thread_Fence is
   begin
      Fence (Primitives.Device);
   end Thread_Fence;

   procedure Thread_Fence_System is
   begin
      Fence (Whole_System);
   end Thread_Fence_System;

   function Ballot
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Lane_Mask
   is (Primitives.Ballot (Condition, Mask));

   function Vote_All
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Boolean
   is (Ballot (not Condition, Mask) = 0);

   function Vote_Any
     (Condition : Boolean; Mask : Lane_Mask := Full_Warp) return Boolean
   is (Ballot (Condition, Mask) /= 0);

   package body Shuffles is
      use type Interfaces.Unsigned_64;

      Bytes : constant Interfaces.Unsigned_64 := Item'Object_Size / 8;

      --  A GPU shuffles 32 bits at a time. These are enough to hold an Item.
      type Words is array (1 .. (Item'Object_Size + 31) / 32) of Word;

      function Exchange
        (From : Source; Value : Item; Operand, Width : Natural; Mask : Word)
         return Item
      with Inline_Always;

      function Exchange
        (From : Source; Value : Item; Operand, Width : Natural; Mask : Word)
         return Item
      is
         Parts  : Words := (others => 0);
         Result : Item;
         Unused : System.Address;
      begin
         Unused := Copied (Parts'Address, Value'Address, Bytes);
         for Part of Parts loop
            Part := Primitives.Shuffle
              (From, Part, Word (Operand), Word (Width), Mask);
         end loop;
         Unused := Copied (Result'Address, Parts'Address, Bytes);
         return Result;
      end Exchange;

      function Shuffle
        (Value : Item;
         From  : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      is (Exchange (Numbered, Value, From, Width, Mask));

      function Shuffle_Down
        (Value : Item;
         By    : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      is (Exchange (Above, Value, By, Width, Mask));

      function Shuffle_Up
        (Value : Item;
         By    : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      is (Exchange (Below, Value, By, Width, Mask));

      function Shuffle_Xor
        (Value : Item;
         Bits  : Lane;
         Width : Warp_Width := 32;
         Mask  : Lane_Mask := Full_Warp) return Item
      is (Exchange (Mirrored, Value, Bits, Width, Mask));
   end Shuffles;

   function Dynamic_Shared_Address return System.Address is (Dynamic_Shared);

   function Dynamic_Shared_Bytes return Natural is
     (Primitives.Dynamic_Shared_Bytes);

   procedure Put (Format, Text : String; Value : System.Address);
   --  Print, with a C string made of Text. Format must end with a NUL.

   procedure Put (Format, Text : String; Value : System.Address) is
      Length : constant Natural := Natural'Min (Text'Length, Longest_Text);
      Copy   : String (1 .. Longest_Text + 1);
   begin
      for Index in 1 .. Length loop
         Copy (Index) := Text (Text'First + (Index - 1));
      end loop;
      Copy (Length + 1) := ASCII.NUL;
      Print (Format'Address, Copy'Address, Value);
   end Put;

   Line_End : constant String := ASCII.LF & ASCII.NUL;

   procedure Put_Line (Text : String) is
      --  Print reads a value even if the format takes none.
      None : aliased constant Long_Long_Integer := 0;
   begin
      Put ("%s" & Line_End, Text, None'Address);
   end Put_Line;

   procedure Put_Line (Text : String; Value : Integer) is
   begin
      Put_Long (Text, Long_Long_Integer (Value));
   end Put_Line;

   procedure Put_Line (Text : String; Value : Float) is
      Wide : aliased constant Long_Float := Long_Float (Value);
   begin
      Put ("%s%.9g" & Line_End, Text, Wide'Address);
   end Put_Line;

   procedure Put_Long (Text : String; Value : Long_Long_Integer) is
   begin
      Put ("%s%lld" & Line_End, Text, Value'Address);
   end Put_Long;

   procedure Put_Long (Text : String; Value : Long_Float) is
   begin
      Put ("%s%.17g" & Line_End, Text, Value'Address);
   end Put_Long;

end CUDA.Device;
