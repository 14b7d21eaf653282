--  Freeing where no exception may escape. It is no part of the interface.

with System;

package CUDA.Releasing is

   procedure Free_Quietly (Memory : System.Address);
   --  For the host. Frees a block from Malloc or Malloc_Managed, as
   --  Runtime_Api.Free does, and like that may wait for the device's work. It
   --  raises nothing.
   --
   --  After a kernel has failed, every call fails. Raising again during
   --  finalization would hide the first exception behind Program_Error.

end CUDA.Releasing;
