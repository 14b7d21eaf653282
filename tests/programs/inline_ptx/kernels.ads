--  The constraint "r" stands for a register of whatever type the operand has.

with CUDA.Storage_Pools;
with Interfaces; use Interfaces;

package Kernels is
   type Values is record
      Single        : Float;
      Double        : Long_Float;
      Signed_Byte   : Integer_8;
      Unsigned_Byte : Unsigned_8;
      Short         : Integer_16;
      Long          : Integer_64;
      Pointed_At    : aliased Integer;
      Loaded        : Integer;
      With_Constant : Integer;
      Updated       : Integer;
      Lane          : Integer;
      Chosen        : Integer;
   end record;

   type Warp_Values is array (0 .. 31) of Values;
   type Warp_Values_Access is access Warp_Values with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Use_Each_Operand (Items : Warp_Values_Access) with CUDA_Global;

   procedure Sum_Over_Warp (Items : Warp_Values_Access) with CUDA_Global;
   --  Its instruction needs sm_80.
end Kernels;
