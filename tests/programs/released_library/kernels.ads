with CUDA.Constant_Memory;
with CUDA.Storage_Pools;

package Kernels is
   Blocks  : constant := 2;
   Threads : constant := 64;

   type Vector is array (Natural range <>) of Integer;
   type Vector_Access is access all Vector;

   type Totals is record
      Sum, Least, Most, Winners, Owner, Last_Swapped : aliased Integer := 0;
      Long_Sum                                       : aliased Long_Long_Integer := 0;
      Single_Sum                                     : aliased Float := 0.0;
      Double_Sum                                     : aliased Long_Float := 0.0;
   end record;
   type Totals_Access is access Totals with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Observation is record
      Numbered, Above, Below, Opposite, Counted : Integer;
      Double_Above                              : Long_Float;
      Odd_Lanes                                 : Long_Long_Integer;
      All_Agree, One_Agrees                     : Boolean;
   end record;
   type Observations is array (0 .. Threads - 1) of Observation;
   type Observations_Access is access Observations with Storage_Pool => CUDA.Storage_Pools.Managed;

   package Offset is new CUDA.Constant_Memory (Integer);

   procedure Reverse_Each_Block (V : Vector_Access) with CUDA_Global;
   --  Through dynamic shared memory. It adds Offset too.

   procedure Observe_Others (Seen : Observations_Access) with CUDA_Global;
   procedure Accumulate (Into : Totals_Access) with CUDA_Global;
   procedure Print with CUDA_Global;
end Kernels;
