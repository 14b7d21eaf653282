--  A variable that the host sets and kernels read through the constant cache.
--  Instantiate it at library level, in a package that the kernels use.
--  A program's instances can hold 64 KB together.

generic
   type Item is private;
package CUDA.Constant_Memory is
   pragma Warnings (Off, "*attribute directive ignored*");

   Data : aliased Item with Suppress_Initialization;
   pragma Machine_Attribute (Data, "constant");

   procedure Set (Value : Item);
   --  For the host. Sets Data there and on the current device, where every
   --  stream has the new value when this returns.
end CUDA.Constant_Memory;
