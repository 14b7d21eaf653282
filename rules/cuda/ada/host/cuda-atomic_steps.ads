--  What CUDA.Atomics does differently on the GPU and on the host.
--  It is no part of the interface. The body beside this file is the host's,
--  and bindgen has another for the device.

package CUDA.Atomic_Steps is
   pragma Pure;

   type Operation is
     (Sum, Float_Sum, Least, Least_Unsigned, Most, Most_Unsigned, Both, Either,
      Unequal, Swap, Swap_If_Equal);
   --  What Apply stores, given the target's old value:
   --
   --     Sum, Float_Sum        Old + Value, as integers that wrap or as floats
   --     Least, Most           The lesser or the greater, as signed integers
   --     Least_Unsigned,
   --     Most_Unsigned         The same as unsigned integers
   --     Both, Either, Unequal Old and Value, Old or Value, Old xor Value
   --     Swap                  Value
   --     Swap_If_Equal         Value if Old has the bits of Expected, else Old
   --
   --  The device goes by the positions, so their order must stay.

   generic
      type Item is private;
      --  Its objects must have four or eight bytes. Step alone says whether
      --  they are taken as an integer or as a float.
   function Apply
     (Step : Operation; Target : access Item; Expected, Value : Item)
      return Item
   with Inline_Always;
   --  Changes Target.all in one atomic step, and returns its old value. Only
   --  Swap_If_Equal uses Expected. For host and device, and never waits for
   --  another thread. Raises Constraint_Error for a null Target, if checks are
   --  on.

end CUDA.Atomic_Steps;
