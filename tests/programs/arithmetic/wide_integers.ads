--  Integers of 128 bits.

with CUDA.Storage_Pools;
with Interfaces; use Interfaces;

package Wide_Integers is
   subtype Signed is Long_Long_Long_Integer;
   subtype Unsigned is Unsigned_128;

   type Operation is
     (Product, Quotient, Remainder, Modulus, Quotient_By_Constant, Cube,
      Unsigned_Product, Unsigned_Quotient, Unsigned_Remainder,
      Left_Shift, Right_Shift, Arithmetic_Shift, Left_Rotation, Right_Rotation,
      To_Float, To_Long_Float, Unsigned_To_Float, Unsigned_To_Long_Float,
      From_Float, From_Long_Float, Unsigned_From_Float, Unsigned_From_Long_Float);

   type Sample is record
      Left, Right : Signed;
      Factor      : Signed;  --  Its product with Left does not overflow.
      Places      : Natural;
      Single      : Float;
      Double      : Long_Float;
      Result      : Unsigned;
   end record;

   function Apply (What : Operation; Given : Sample) return Unsigned;
   --  The bits of the result.

   type Samples is array (Natural range <>) of Sample;
   type Samples_Access is access Samples with Storage_Pool => CUDA.Storage_Pools.Managed;
   type Vector is array (Natural range <>) of Signed;
   type Vector_Access is access Vector with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Apply_To_Each (What : Operation; Items : Samples_Access) with CUDA_Global;
   procedure Multiply (V : Vector_Access) with CUDA_Global;
end Wide_Integers;
