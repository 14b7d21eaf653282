--  An array in device memory that frees itself. Every copy checks lengths.
--
--     package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
--     procedure Scale (Items : Vectors.Read_Write_View) with CUDA_Global;
--     ...
--     X : Vectors.Device_Array := Vectors.To_Device (Values);
--     pragma CUDA_Execute (Scale (X.Read_Write), Blocks, 256);
--
--  All subprograms are for the host. What allocates, copies or frees raises an
--  exception of CUDA.Exceptions if CUDA reports an error, which may be that of
--  an earlier kernel. The others do not wait.
--
--  As with an access value, the elements of a constant can still be changed,
--  though not by Copy_From and Copy_From_Async.
--
--  Device_Reset ends the device's arrays. Any use of their memory then raises
--  Program_Error, and to free one does nothing. That needs a program that
--  bindgen has linked. In any other, free them before the reset.

with CUDA.Driver_Types;
with System;

private with Ada.Finalization;
private with CUDA.Device_Blocks;
private with CUDA.Index_Ranges;

generic
   type Index is (<>);

   type Element is private;
   --  Its bytes are copied as they are. So it should hold no tag, and no
   --  access value for memory that only the host can reach.

   type Element_Array is array (Index range <>) of Element;
   --  Its components must take whole bytes, or the instance does not compile.

package CUDA.Device_Arrays is

   type Device_Array is tagged limited private;
   --  It gets its memory and its bounds when Allocate or To_Device creates it.
   --  Any other, and one after Free, is empty and has no memory.

   ------------------------
   -- Making and copying --
   ------------------------

   --  These wait. They come after the work of the default stream, and when
   --  they return the data is there for every stream. They do not wait for a
   --  non-blocking stream: the caller must, if that uses the array.

   function Allocate (First : Index; Last : Index'Base) return Device_Array;
   --  A new array on the current device. The elements have no value yet. The
   --  range may be null. Any other raises Constraint_Error if Last is outside
   --  Index. Raises Error_cudaErrorMemoryAllocation, and not Storage_Error, if
   --  the device has no room.

   function To_Device (Source : Element_Array) return Device_Array;
   --  A new array on the current device, with the bounds and the elements of
   --  Source. Raises Error_cudaErrorMemoryAllocation if there is no room.

   function To_Host (Source : Device_Array) return Element_Array;
   --  A copy of Source, with its bounds. If Source is empty, the result may
   --  have another null range.

   --  A copy of all elements raises Constraint_Error, and copies nothing,
   --  unless both sides have the same length. Their bounds may differ, and do
   --  not change.

   procedure Copy_From (Target : in out Device_Array; Source : Element_Array);
   --  Copies all elements from the host to the device.

   procedure Copy_From (Target : in out Device_Array; Source : Device_Array);
   --  Copies all elements from one array on the device to another.

   procedure Copy_To (Source : Device_Array; Target : out Element_Array);
   --  Copies all elements from the device to the host.

   procedure Fill_With (Target : Device_Array'Class; Value : Element);
   --  Gives every element that Value.

   --  The next five raise Constraint_Error, and copy nothing, if they name an
   --  element that an array does not have.

   function Get_Element
     (Source : Device_Array'Class; At_Index : Index) return Element;

   procedure Set_Element
     (Target : Device_Array'Class; At_Index : Index; Value : Element);

   procedure Copy_Part_From
     (Target : Device_Array'Class; Source : Element_Array);
   --  Target (Source'Range) := Source.

   procedure Copy_Part_To
     (Source : Device_Array'Class; Target : out Element_Array);
   --  Target := Source (Target'Range).

   procedure Copy_Part_From
     (Target, Source : Device_Array'Class;
      First, Last    : Index'Base;
      To             : Index'Base);
   --  Copies Source (First .. Last) into Target, from the index To on. As in
   --  an assignment, the two parts may overlap.

   --  These two only queue the copy. The host's array must outlive it, and
   --  must be page-locked for it to overlap with other work.

   procedure Copy_From_Async
     (Target : in out Device_Array;
      Source : Element_Array;
      Stream : Driver_Types.Stream_T);
   --  Queues a copy from the host to the device on Stream. The caller must not
   --  change Source until Stream has done it.

   procedure Copy_To_Async
     (Source : Device_Array;
      Target : in out Element_Array;
      Stream : Driver_Types.Stream_T);
   --  Queues a copy from the device to the host on Stream. The caller must not
   --  use Target until Stream has done it.

   ------------------------
   -- Bounds and address --
   ------------------------

   function First (Item : Device_Array) return Index'Base;
   --  The lower bound that Item was given, or Index'Base'Last if it has no
   --  memory.

   function Last (Item : Device_Array) return Index'Base;
   --  The upper bound that Item was given, or Index'Base'First if it has no
   --  memory.

   function Length (Item : Device_Array) return Long_Long_Integer;
   --  The number of elements. It is zero if Last is less than First.

   function Data (Item : Device_Array) return System.Address;
   --  The first element's address on the device, or Null_Address if Item has
   --  no memory. It is aligned to 256 bytes, unless Item is a slice. The host
   --  must not read there.

   function First_Element (Item : Device_Array) return access Element;
   --  The same as an access value, for a kernel in CUDA C. It is null if Item
   --  has no memory. The host must not read through it, and it ends with Item.

   -----------
   -- Views --
   -----------

   --  A view is a kernel's argument, bounds included. The host must not read
   --  through it, and it ends with the memory. If Item is empty, and
   --  Element_Array has no room for one of its bounds, the view has another
   --  null range. It is null if Item has no memory.
   --
   --  The first view of each range that is not the whole array stores its
   --  bounds on the device, in 512 bytes that stay until the memory is freed.
   --  That is allowed while a stream is being captured. No other view makes a
   --  call of CUDA.

   type Read_Write_View is access all Element_Array with Storage_Size => 0;
   type Read_Only_View is access constant Element_Array with Storage_Size => 0;
   --  A kernel's parameter can have these types, or be `access Element_Array`
   --  or `access constant Element_Array`.

   function Read_Write (Item : Device_Array'Class) return Read_Write_View;
   function Read_Only (Item : Device_Array'Class) return Read_Only_View;

   function Read_Write
     (Item : Device_Array'Class; First, Last : Index'Base)
      return Read_Write_View;
   function Read_Only
     (Item : Device_Array'Class; First, Last : Index'Base)
      return Read_Only_View;
   --  These two are views of Sliced (Item, First, Last).

   --  For an access type of your own. It must have no Size clause, or the
   --  instance does not compile.

   generic
      type Array_Access is access Element_Array;
   function View (Item : Device_Array'Class) return Array_Access;

   generic
      type Array_Access is access constant Element_Array;
   function Constant_View (Item : Device_Array'Class) return Array_Access;

   ---------------
   -- Ownership --
   ---------------

   subtype Device_Slice is Device_Array'Class;
   --  As it is class-wide, no record extension has to override Sliced.

   function Sliced
     (Item : Device_Array'Class; First, Last : Index'Base) return Device_Slice;
   --  Item (First .. Last), with those bounds. It is no copy: the two share
   --  their memory, which lasts as long as either does. Raises
   --  Constraint_Error unless the range is null, or within Item's.

   procedure Swap_With (Left, Right : in out Device_Array'Class);
   --  Exchanges their memory and their bounds, and copies nothing. Views and
   --  slices from before, and captured graphs, stay with the memory.

   procedure Free (Item : in out Device_Array);
   --  Frees early, unless a slice still has the memory, and leaves Item empty,
   --  even if it raises. Item may have no memory already. CUDA may wait here
   --  for the device's work. Each view of Item ends, and must not be given to
   --  a later launch.

private

   package Ranges is new Index_Ranges (Index);

   type Contents is record
      Block    : Device_Blocks.Block := Device_Blocks.No_Block;
      Elements : System.Address := System.Null_Address;
      Limits   : Ranges.Bounds;
      Header   : System.Address := System.Null_Address;  --  Null in a slice.
   end record;

   type Device_Array is new Ada.Finalization.Limited_Controlled with record
      Held : Contents;
   end record;

   overriding procedure Finalize (Item : in out Device_Array);
   --  As Free, but it ignores CUDA's errors, and so raises nothing.

end CUDA.Device_Arrays;
