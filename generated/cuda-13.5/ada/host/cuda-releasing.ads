--  Freeing where no exception may escape. It is no part of the interface.

with System;

package CUDA.Releasing is

   procedure Free_Quietly (Memory : System.Address);
   --  After a kernel has failed, every call fails. Raising again during
   --  finalization would hide the first exception behind Program_Error.

end CUDA.Releasing;
