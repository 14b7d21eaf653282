--  A record with every byte zero, as CUDA wants reserved fields to be.

generic
   type Item is private;
   --  All zeros must be a value of it. So it must have no tag, and no
   --  component whose subtype excludes zero or null.

function CUDA.Zeroed return Item;
--  An Item in which every byte is zero, whatever its default values are. For
--  the host and for kernels. It makes no call of CUDA, does not wait, and
--  raises nothing of its own.
