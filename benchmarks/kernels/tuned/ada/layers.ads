--  A layer of a neural network. ../cuda_c/layers.cu has the same one.

with Arrays; use Arrays;

package Layers is

   type Feature_Maps is
     array (Positive range <>, Positive range <>, Positive range <>) of Float;
   type Feature_Maps_Access is access all Feature_Maps;
   --  By channel, row and column.

   type Filter is array (-1 .. 1, -1 .. 1) of Float;
   type Filter_Bank is array (Positive range <>, Positive range <>) of Filter;
   type Filter_Bank_Access is access all Filter_Bank;
   --  By the output's channel, and then the input's.

   procedure Convolution_Layer
     (Input   : Feature_Maps_Access;
      Filters : Filter_Bank_Access;
      Bias    : Vector_Access;
      Output  : Feature_Maps_Access)
   with CUDA_Global;
   --  Pads with zeros, and rectifies. Each layer of the grid makes one channel.

end Layers;
