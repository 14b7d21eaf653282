--  An array in device memory that frees itself. Every copy checks lengths.
--
--     package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
--     function View is new Vectors.View (Vector_Access);
--     X : Vectors.Device_Array := Vectors.To_Device (Values);
--     pragma CUDA_Execute (Scale (View (X)), Blocks, 256);
--
--  All of this is for the host. What allocates, copies or frees raises an
--  exception of CUDA.Exceptions if CUDA reports an error, which may be that of
--  an earlier kernel. The functions from First to View make no call of CUDA,
--  and do not wait.

with CUDA.Driver_Types;
with System;

private with Ada.Finalization;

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

   --  The next six wait. They come after the work of the default stream, and
   --  when they return the data is there for every stream. They do not wait
   --  for a non-blocking stream: the caller must, if that uses the array.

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

   --  Every copy raises Constraint_Error, and copies nothing, unless both
   --  sides have the same length. Their bounds may differ, and do not change.

   procedure Copy_From (Target : in out Device_Array; Source : Element_Array);
   --  Copies all elements from the host to the device.

   procedure Copy_From (Target : in out Device_Array; Source : Device_Array);
   --  Copies all elements from one array on the device to another.

   procedure Copy_To (Source : Device_Array; Target : out Element_Array);
   --  Copies all elements from the device to the host.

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

   function First (Item : Device_Array) return Index'Base;
   --  The lower bound that Item was given, or Index'Base'Last if it has no
   --  memory.

   function Last (Item : Device_Array) return Index'Base;
   --  The upper bound that Item was given, or Index'Base'First if it has no
   --  memory.

   function Length (Item : Device_Array) return Long_Long_Integer;
   --  The number of elements. It is zero if Last is less than First.

   function Data (Item : Device_Array) return System.Address;
   --  The first element's address on the device, aligned to 256 bytes, or
   --  Null_Address if Item has no memory. The host must not read there.

   function First_Element (Item : Device_Array) return access Element;
   --  The same as an access value, for a kernel in CUDA C. It is null if Item
   --  has no memory. The host must not read through it, and it ends with Item.

   generic
      type Array_Access is access Element_Array;
      --  It must have no Size clause, or the instance does not compile.
   function View (Item : Device_Array'Class) return Array_Access;
   --  For a kernel's argument, bounds included. The host must not read through
   --  it, and it ends with Item. If Item is empty, and Element_Array has no
   --  room for one of its bounds, the view has another null range. It is null
   --  if Item has no memory.

   procedure Free (Item : in out Device_Array);
   --  Frees early, and leaves Item empty, even if it raises. Item may have no
   --  memory already. CUDA may wait here for the device's work. Each view of
   --  Item ends, and must not be given to a later launch.

private

   type Bounds is record
      First : Index'Base := Index'Base'Last;
      Last  : Index'Base := Index'Base'First;
   end record;

   --  The allocation starts with the bounds, since kernels read them there.
   Header_Bytes : constant := 256;

   type Device_Array is new Ada.Finalization.Limited_Controlled with record
      Memory : System.Address := System.Null_Address;
      Limits : Bounds;
   end record;

   overriding procedure Finalize (Item : in out Device_Array);
   --  Frees the memory, if Item has any, and may wait as Free does. It ignores
   --  CUDA's errors, and so raises nothing.

end CUDA.Device_Arrays;
