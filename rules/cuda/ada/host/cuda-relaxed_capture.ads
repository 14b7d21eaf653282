--  While a stream is being captured, CUDA refuses the calls that might wait,
--  such as those that allocate or destroy, and fails the capture. Some of the
--  library's own have nothing to do with that stream.

private with Ada.Finalization;
private with Interfaces.C;

private package CUDA.Relaxed_Capture is

   type Scope is limited private;
   --  While it exists, its task may make such calls. It raises nothing.

   pragma Unreferenced_Objects (Scope);

private

   type Scope is new Ada.Finalization.Limited_Controlled with record
      Mode_Before : Interfaces.C.int;
   end record;

   overriding procedure Initialize (Item : in out Scope);
   overriding procedure Finalize (Item : in out Scope);

end CUDA.Relaxed_Capture;
