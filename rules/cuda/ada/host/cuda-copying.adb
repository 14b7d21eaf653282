with CUDA.Runtime_Api;

package body CUDA.Copying is

   procedure Copy
     (Target, Source : System.Address;
      Bytes          : Stddef.Size_T;
      Kind           : Driver_Types.Memcpy_Kind) is
   begin
      Runtime_Api.Memcpy (Target, Source, Bytes, Kind);
      Wait_For_Arrival;
   end Copy;

   procedure Wait_For_Arrival is
   begin
      --  Null is the stream of a blocking copy: the legacy default stream, or
      --  the task's own where the bindings are for per-thread streams.
      Runtime_Api.Stream_Synchronize (null);
   end Wait_For_Arrival;

end CUDA.Copying;
