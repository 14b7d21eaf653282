--  Layers of neural networks. ../cuda_c/learning.cu has the same ones.

package Learning is

   type Vector is array (Positive range <>) of Float;
   type Vector_Access is access all Vector;

   type Matrix is array (Positive range <>, Positive range <>) of Float;
   type Matrix_Access is access all Matrix;

   type Token_Lists is array (Positive range <>, Positive range <>) of Natural;
   type Token_Lists_Access is access all Token_Lists;

   type Feature_Maps is
     array (Positive range <>, Positive range <>, Positive range <>) of Float;
   type Feature_Maps_Access is access all Feature_Maps;
   --  By channel, row and column.

   type Filter is array (-1 .. 1, -1 .. 1) of Float;
   type Filter_Bank is array (Positive range <>, Positive range <>) of Filter;
   type Filter_Bank_Access is access all Filter_Bank;
   --  By the output's channel, and then the input's.

   procedure Embedding_Bag
     (Table : Matrix_Access; Bags : Token_Lists_Access; Sums : Matrix_Access)
   with CUDA_Global;
   --  Sums the rows of Table that each bag lists. A zero ends a bag early.

   procedure Layer_Norm
     (Input : Matrix_Access; Gain, Bias : Vector_Access; Output : Matrix_Access)
   with CUDA_Global;
   --  Each row has one warp.

   procedure Convolution_Layer
     (Input   : Feature_Maps_Access;
      Filters : Filter_Bank_Access;
      Bias    : Vector_Access;
      Output  : Feature_Maps_Access)
   with CUDA_Global;
   --  Pads with zeros, and rectifies. Each layer of the grid makes one channel.

end Learning;
