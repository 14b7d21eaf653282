with CUDA.Device_Arrays;
with Signals.Kernels; use Signals.Kernels;

package body Signals is

   package Device_Signals is new CUDA.Device_Arrays (Natural, Float, Signal);
   function View is new Device_Signals.View (Signal_Access);

   package Device_Counts is new CUDA.Device_Arrays (Natural, Integer, Counts);
   function View is new Device_Counts.View (Counts_Access);

   Threads : constant := 256;

   function Blocks_For (Samples : Signal) return Positive is
     (Samples'Length / Threads + 1);

   function Smoothed (Samples : Signal; Reach : Natural) return Signal is
      use Device_Signals;
      Input  : constant Device_Array := To_Device (Samples);
      Output : constant Device_Array := Allocate (Samples'First, Samples'Last);
      Blocks : constant Positive := Blocks_For (Samples);
   begin
      pragma CUDA_Execute
        (Smooth (View (Input), View (Output), Reach), Blocks, Threads);
      return Result : Signal (Samples'Range) do
         Output.Copy_To (Result);
      end return;
   end Smoothed;

   function Count_Above (Samples : Signal; Level : Float) return Natural is
      Total  : Counts := (0 => 0);
      Blocks : constant Positive := Blocks_For (Samples);
      Input  : constant Device_Signals.Device_Array :=
        Device_Signals.To_Device (Samples);
      Output : constant Device_Counts.Device_Array :=
        Device_Counts.To_Device (Total);
   begin
      pragma CUDA_Execute
        (Count (View (Input), Level, View (Output)), Blocks, Threads);
      Output.Copy_To (Total);
      return Total (0);
   end Count_Above;

end Signals;
