with CUDA.Storage_Pools;

package Kernels is
   type Interval is record
      Low, High : Float;
   end record
   with Convention => C_Pass_By_Copy;

   type Kind_List is array (1 .. 5) of Integer;

   type Results is record
      Scaled, Error_Function : Float;
      Swapped, Wide          : Interval;
      Doubled                : Long_Float;
      Ones, Smaller, Width   : Integer;
      Added, Quad_Sum        : Float;
      Largest                : Float;
      Square                 : Long_Long_Long_Integer;
      Kinds                  : Kind_List;
      Sum                    : aliased Float := 0.0;
   end record;
   type Results_Access is access Results
   with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Compute (One : Float; Found : Results_Access) with CUDA_Global;
end Kernels;
