with CUDA.Storage_Pools;

package Kernels is
   type Interval is record
      Low, High : Float;
   end record
   with Convention => C_Pass_By_Copy;

   type Results is record
      Scaled, Error_Function : Float;
      Swapped, Wide          : Interval;
      Doubled                : Long_Float;
      Ones, Smaller, Width   : Integer;
      Added                  : Float;
      Sum                    : aliased Float := 0.0;
   end record;
   type Results_Access is access Results
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Compute (One : Float; Found : Results_Access) with CUDA_Global;
end Kernels;
