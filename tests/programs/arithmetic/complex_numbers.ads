--  GCC keeps a complex number in a register, unlike any other record.

with Ada.Numerics.Complex_Types; use Ada.Numerics.Complex_Types;
with Ada.Numerics.Long_Complex_Types;
with CUDA.Storage_Pools;

package Complex_Numbers is
   subtype Long_Complex is Ada.Numerics.Long_Complex_Types.Complex;

   type Results is record
      Product, Quotient, Power, From_Table, Half_Assigned, From_Packed : Complex;
      Long_Root                                                        : Long_Complex;
      Is_Equal, Is_Different                                           : Boolean;
   end record;
   type Results_Access is access Results with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Compute (Z : Complex; Turns : Natural; Into : Results_Access) with CUDA_Global;
end Complex_Numbers;
