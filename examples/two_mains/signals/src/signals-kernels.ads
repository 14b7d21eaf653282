private package Signals.Kernels is

   type Signal_Access is access all Signal;

   type Counts is array (Natural range <>) of aliased Integer;
   type Counts_Access is access all Counts;

   procedure Smooth (Samples, Result : Signal_Access; Reach : Natural)
   with CUDA_Global;

   procedure Count
     (Samples : Signal_Access; Level : Float; Total : Counts_Access)
   with CUDA_Global;
   --  Adds to the first element of Total.

end Signals.Kernels;
