--  Kernels whose report and PTX tests/kernels/test_checks.py reads. None of them runs.

with Interfaces; use Interfaces;

package Loops is
   type Floats is array (Positive range <>) of Float;
   type Vector is access all Floats;
   type Integers is array (Integer range <>) of aliased Integer;
   type Numbers is access all Integers;
   type Bytes is array (Natural range <>) of Unsigned_8;
   type Data is access all Bytes;
   type Table is array (Positive range <>, Positive range <>) of Float;
   type Matrix is access all Table;

   type Shape is record
      Width, Height : Positive;
   end record;

   --  No check is left in the loops of these.

   procedure Shifted (From, Into : Vector; By : Integer) with CUDA_Global;
   procedure Flattened (Into : Vector; Size : Shape) with CUDA_Global;
   procedure Clamped (From, Into : Vector) with CUDA_Global;
   procedure Conditional (From, Into : Vector; Count : Integer) with CUDA_Global;
   procedure Counting (From : Vector; Result : Numbers) with CUDA_Global;
   procedure Counting_While (Result : Numbers; Limit : Integer) with CUDA_Global;
   procedure Weighted_Bytes (From : Data; Result : Numbers) with CUDA_Global;
   procedure Saturated (From, Into : Vector) with CUDA_Global;
   procedure Halving (Items : Vector; Half : Natural) with CUDA_Global;
   procedure Strided (From : Data; Bins : Numbers) with CUDA_Global;
   procedure Window (From : Matrix; Into : Vector; Row, Column : Positive) with CUDA_Global;
   procedure Column_Total (From : Matrix; Into : Vector) with CUDA_Global;
   procedure Tested_Roots (From, Into : Vector; Least : Float) with CUDA_Global;
   procedure Wrapping (From : Data; Result : Numbers) with CUDA_Global;

   --  These keep some. A comment on the line of each has the kernel's name, and what the report says.

   procedure Total (From, Result : Numbers) with CUDA_Global;
   procedure Gathered (From : Vector; Places : Numbers; Into : Vector) with CUDA_Global;
   procedure Scattered (Places : Numbers; Into : Vector) with CUDA_Global;
   procedure Handled (From, Result : Numbers) with CUDA_Global;
   procedure Roots (Items : Vector) with CUDA_Global;
   procedure Wide_Product (Result : Numbers) with CUDA_Global;
   procedure Wandering (From, Into : Vector) with CUDA_Global;

   --  These have no loop, or one that is not about checks.

   procedure Stencil (From, Into : Matrix; Row, Column : Integer) with CUDA_Global;
   procedure Part_Of_Row (From : Matrix; Into : Vector; Row, Column : Integer) with CUDA_Global;
   procedure Rounded (Items : Vector) with CUDA_Global;
   procedure Remainder (Result : Numbers) with CUDA_Global;
   procedure Hashed (Result : Numbers; A, B, C, Size : Integer) with CUDA_Global;
   procedure With_Aligned_Barrier (Items : Vector; Count : Integer) with CUDA_Global;
   procedure With_Storage (Items : Numbers) with CUDA_Global;
   procedure Comparing (Left, Right : Vector) with CUDA_Global;
   procedure Vector_Operators (Items : Vector; Steps : Integer) with CUDA_Global;
end Loops;
