--  A variable that the host sets and kernels read through the constant cache.
--  Instantiate it at library level, in a package that the kernels use.
--  A program's instances can hold 64 KB together.

generic
   type Item is private;
   --  Its bytes are copied as they are. So it should hold no tag, and no
   --  access value for memory that only the host can reach.

package CUDA.Constant_Memory is
   pragma Warnings (Off, "*attribute directive ignored*");

   Data : aliased Item with Suppress_Initialization;
   pragma Machine_Attribute (Data, "constant");
   --  Host and device each have a copy, which both get their value from Set.
   --  The build refuses a kernel that assigns to it. An assignment on the host
   --  does not reach the device.

   procedure Set (Value : Item);
   --  For the host. Sets Data there and on the current device, where every
   --  stream has the new value when this returns.
   --
   --  It waits for the work of the default stream. The caller must see to it
   --  that no kernel of a non-blocking stream reads Data meanwhile. Raises an
   --  exception of CUDA.Exceptions if the copy fails, or if an earlier kernel
   --  has. The host's Data has the new value even then.
end CUDA.Constant_Memory;
