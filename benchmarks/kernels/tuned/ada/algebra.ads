--  Kernels on matrices. ../cuda_c/algebra.cu has the same ones.

with Arrays; use Arrays;

package Algebra is

   procedure Untiled_Product (A, B, C : Matrix_Access) with CUDA_Global;
   --  C := A * B, with a thread for each element.

   procedure Matrix_Vector (A : Matrix_Access; X, Y : Vector_Access)
   with CUDA_Global;
   --  Y := A * X, with a thread for each row.

   procedure Sparse_Product
     (Row_Starts, Columns : Index_Vector_Access; Values, X, Y : Vector_Access)
   with CUDA_Global;
   --  The same for a matrix in compressed sparse rows.

   procedure Softmax (Scores, Shares : Matrix_Access) with CUDA_Global;
   --  Each column is one sample, and has one thread.

   procedure Column_Sums
     (Table : Integer_Matrix_Access; Sums : Integer_Vector_Access)
   with CUDA_Global;

end Algebra;
