--  The device memory that an array and its slices own together, with the
--  bounds that kernels read. All of it is for any task of the host.

with CUDA.Stddef;
with System.Storage_Elements;

private package CUDA.Device_Blocks is

   subtype Stored_Bounds is System.Storage_Elements.Storage_Array;
   --  The bounds of an array, as an access value designates them.

   --  How GNAT represents an access value for an unconstrained array.
   type Fat_Pointer is record
      Elements, Limits : System.Address;
   end record
   with Convention => C;

   generic
      type Array_Access is private;
   function View_Of (Elements, Bounds : System.Address) return Array_Access;
   --  An access value of those two parts. It is null if Bounds is.

   --  A block starts with its bounds, and has its elements after these bytes.
   Header_Bytes : constant := 256;

   type Block is private;
   No_Block : constant Block;

   function Allocate
     (Bytes : Stddef.Size_T; Bounds : Stored_Bounds) return Block;
   --  A block with one owner, and room for so many Bytes of elements. It
   --  waits as CUDA.Copying does, and raises what CUDA reports.

   function Header (Item : Block) return System.Address;
   --  Where its own bounds are on the device.

   procedure Check_Not_Ended (Item : Block);
   --  Raises Program_Error if its device has been reset. It may be No_Block.

   function Shared (Item : Block) return Block;
   --  The same block, which now has one more owner. It may be No_Block.

   function Place_Of
     (Item : Block; Bounds : Stored_Bounds) return System.Address;
   --  Where other bounds are on the device, for as long as Item lasts. The
   --  first call for them puts them there. That waits for no stream of the
   --  program's, and is allowed while one is being captured.

   procedure Release (Item : in out Block; Quietly : Boolean);
   --  Ends one ownership, and leaves No_Block in Item, which may have that
   --  already. The last one frees the memory. That raises what CUDA reports,
   --  unless it is done Quietly.

private

   type Block_Record;
   type Block is access Block_Record;

   No_Block : constant Block := null;

end CUDA.Device_Blocks;
