--  What CUDA.Atomics does differently on the GPU and on the host.
--  It is no part of the interface.

package CUDA.Atomic_Steps is
   pragma Pure;

   type Operation is
     (Sum, Float_Sum, Least, Least_Unsigned, Most, Most_Unsigned, Both, Either,
      Unequal, Swap, Swap_If_Equal);

   generic
      type Item is private;
   function Apply
     (Step : Operation; Target : access Item; Expected, Value : Item)
      return Item
   with Inline_Always;

end CUDA.Atomic_Steps;
