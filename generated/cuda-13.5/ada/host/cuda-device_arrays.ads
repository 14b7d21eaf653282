--  An array in device memory that frees itself. Every copy checks lengths.
--
--     package Vectors is new CUDA.Device_Arrays (Natural, Float, Vector);
--     function View is new Vectors.View (Vector_Access);
--     X : Vectors.Device_Array := Vectors.To_Device (Values);
--     pragma CUDA_Execute (Scale (View (X)), Blocks, 256);

with CUDA.Driver_Types;
with System;

private with Ada.Finalization;

generic
   type Index is (<>);
   type Element is private;
   type Element_Array is array (Index range <>) of Element;
package CUDA.Device_Arrays is

   type Device_Array is tagged limited private;
   --  It is empty until it is given a value.

   function Allocate (First : Index; Last : Index'Base) return Device_Array;
   --  The elements have no value yet.

   function To_Device (Source : Element_Array) return Device_Array;
   function To_Host (Source : Device_Array) return Element_Array;

   --  These raise Constraint_Error unless both sides have the same length.
   --  Like the three above, they come after the work of the default stream,
   --  and when they return the data is there for every stream.

   procedure Copy_From (Target : in out Device_Array; Source : Element_Array);
   procedure Copy_From (Target : in out Device_Array; Source : Device_Array);
   procedure Copy_To (Source : Device_Array; Target : out Element_Array);

   --  These only queue the copy. The host's array must outlive it, and must be
   --  page-locked for it to overlap with other work.

   procedure Copy_From_Async
     (Target : in out Device_Array;
      Source : Element_Array;
      Stream : Driver_Types.Stream_T);
   procedure Copy_To_Async
     (Source : Device_Array;
      Target : in out Element_Array;
      Stream : Driver_Types.Stream_T);

   function First (Item : Device_Array) return Index'Base;
   function Last (Item : Device_Array) return Index'Base;
   function Length (Item : Device_Array) return Long_Long_Integer;

   function Data (Item : Device_Array) return System.Address;
   --  The first element's address on the device, aligned to 256 bytes.

   function First_Element (Item : Device_Array) return access Element;
   --  For a kernel in CUDA C. The host must not read through it.

   generic
      type Array_Access is access Element_Array;
   function View (Item : Device_Array'Class) return Array_Access;
   --  For a kernel's argument, bounds included. The host must not read through
   --  it, and it ends with Item. If Item is empty, and Element_Array has no
   --  room for one of its bounds, the view has another null range.

   procedure Free (Item : in out Device_Array);
   --  Frees early, and leaves Item empty.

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

end CUDA.Device_Arrays;
