with CUDA.Driver_Types;
with CUDA.Releasing;

package body CUDA.Relaxed_Capture is

   --  A selection of the bindings need not have these two.

   function Exchange_Mode
     (Mode : in out Interfaces.C.int) return Driver_Types.Error_T
   with Import, Convention => C,
        External_Name => "cudaThreadExchangeStreamCaptureMode";

   Relaxed : constant := 2;  --  cudaStreamCaptureModeRelaxed

   overriding procedure Initialize (Item : in out Scope) is
   begin
      Item.Mode_Before := Relaxed;
      Releasing.Ignore (Exchange_Mode (Item.Mode_Before));
   end Initialize;

   overriding procedure Finalize (Item : in out Scope) is
   begin
      Releasing.Ignore (Exchange_Mode (Item.Mode_Before));
   end Finalize;

end CUDA.Relaxed_Capture;
