--  Copies that are complete when they return. It is no part of the interface.
--
--  CUDA's own blocking copies may return while the data is on its way: from
--  pageable memory, and within the device. A non-blocking stream does not wait
--  for them, so its kernels could read the old data.
--
--  Both procedures are for the host, and raise an exception of CUDA.Exceptions
--  if CUDA reports an error, which may be that of an earlier kernel.

with CUDA.Driver_Types;
with CUDA.Stddef;
with System;

package CUDA.Copying is

   procedure Copy
     (Target, Source : System.Address;
      Bytes          : Stddef.Size_T;
      Kind           : Driver_Types.Memcpy_Kind);
   --  Copies after the work of the default stream, as Memcpy does. When it
   --  returns, the data is there for the host and for every stream. Both sides
   --  must have so many Bytes, and lie in the memory that Kind says.

   procedure Wait_For_Arrival;
   --  Waits for the blocking copies that this task has made, and with them for
   --  all other work of the default stream.

end CUDA.Copying;
