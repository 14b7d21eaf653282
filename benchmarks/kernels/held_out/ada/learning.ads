--  Layers of neural networks. ../cuda_c/learning.cu has the same ones.

package Learning is

   type Vector is array (Positive range <>) of Float;
   type Vector_Access is access all Vector;

   type Matrix is array (Positive range <>, Positive range <>) of Float;
   type Matrix_Access is access all Matrix;

   type Token_Lists is array (Positive range <>, Positive range <>) of Natural;
   type Token_Lists_Access is access all Token_Lists;

   procedure Embedding_Bag
     (Table : Matrix_Access; Bags : Token_Lists_Access; Sums : Matrix_Access)
   with CUDA_Global;
   --  Sums the rows of Table that each bag lists. A zero ends a bag early.

   procedure Layer_Norm
     (Input : Matrix_Access; Gain, Bias : Vector_Access; Output : Matrix_Access)
   with CUDA_Global;
   --  Each row has one warp.

end Learning;
