--  Long_Long_Float, which has the 64 bits of precision of the host's x87.

with CUDA.Storage_Pools;

package Extended_Floats is
   subtype Extended is Long_Long_Float;

   type Operation is
     (Sum, Difference, Product, Quotient, Negation, Magnitude, Product_And_Sum, Comparisons, Greater_One,
      Through_Float, Through_Long_Float, Through_Integer, Through_Long_Integer, Through_128_Bits);

   function Apply (What : Operation; Left, Right : Extended) return Extended;

   type Sample is record
      Left, Right, Result : Extended;
   end record;
   type Samples is array (Natural range <>) of Sample;
   type Samples_Access is access Samples with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Apply_To_Each (What : Operation; Items : Samples_Access) with CUDA_Global;
   procedure Scale (Factor : Extended; Items : Samples_Access) with CUDA_Global;
end Extended_Floats;
