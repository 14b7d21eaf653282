with CUDA.Constant_Memory;
with CUDA.Vector_Types;

package Shapes is
   pragma Elaborate_Body;

   type Counts is array (Positive range <>) of Integer;
   type Counts_Access is access all Counts;
   type Quads is array (Natural range <>) of CUDA.Vector_Types.Float4;
   type Quads_Access is access all Quads;
   type By_Columns is array (Integer range <>, Integer range <>) of Long_Float with Convention => Fortran;
   type By_Columns_Access is access all By_Columns;

   package Offset is new CUDA.Constant_Memory (Integer);
   Base : Integer;

   procedure Number (Into : Counts_Access; Step : Positive; Negate : Boolean) with CUDA_Global;
   procedure Swap (Items : Quads_Access) with CUDA_Global;
   procedure Mark (Table : By_Columns_Access) with CUDA_Global;
end Shapes;
