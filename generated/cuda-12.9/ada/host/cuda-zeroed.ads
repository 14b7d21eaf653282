--  A record with every byte zero, as CUDA wants reserved fields to be.

generic
   type Item is private;
function CUDA.Zeroed return Item;
