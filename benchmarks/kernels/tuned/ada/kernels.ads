--  Classic CUDA kernels in plain Ada. ../cuda_c/kernels.cu has the same ones.
--  Every array is unconstrained, and its indices start at zero.

with CUDA.Vector_Types;
with Interfaces;

package Kernels is

   type Floats is array (Natural range <>) of aliased Float;
   type Vector is access all Floats;
   type Integers is array (Natural range <>) of aliased Integer;
   type Counts is access all Integers;
   type Bytes is array (Natural range <>) of Interfaces.Unsigned_8;
   type Data is access all Bytes;
   type Quads is array (Natural range <>) of CUDA.Vector_Types.Float4;
   type Bodies is access all Quads;
   type Table is array (Natural range <>, Natural range <>) of Float;
   type Matrix is access all Table;

   procedure Vector_Add (A, B, Sum : Vector) with CUDA_Global;
   procedure Saxpy (A : Float; X, Y : Vector) with CUDA_Global;
   procedure Reduce (Values, Total : Vector) with CUDA_Global;
   procedure Scan (Values, Sums : Counts) with CUDA_Global;
   procedure Transpose (From, Into : Matrix) with CUDA_Global;
   procedure Stencil (From, Into : Matrix) with CUDA_Global;
   procedure Histogram (Values : Data; Bins : Counts) with CUDA_Global;
   procedure N_Body (Places, Pulls : Bodies) with CUDA_Global;
   procedure Black_Scholes (Price, Strike, Years, Call, Put : Vector)
   with CUDA_Global;
   procedure Tiled_Product (A, B, C : Matrix) with CUDA_Global;
   procedure Register_Product (A, B, C : Matrix) with CUDA_Global;

end Kernels;
