with CUDA.Device;
with CUDA.Device_Atomic_Functions;

package body Signals.Kernels is

   procedure Smooth (Samples, Result : Signal_Access; Reach : Natural) is
      Index : constant Natural := Samples'First + CUDA.Device.Global_Index;
      First : constant Natural := Integer'Max (Samples'First, Index - Reach);
      Last  : constant Natural := Integer'Min (Samples'Last, Index + Reach);
      Sum   : Float := 0.0;
   begin
      if Index in Samples'Range then
         for Near in First .. Last loop
            Sum := Sum + Samples (Near);
         end loop;
         Result (Index) := Sum / Float (Last - First + 1);
      end if;
   end Smooth;

   procedure Count
     (Samples : Signal_Access; Level : Float; Total : Counts_Access)
   is
      Index  : constant Natural := Samples'First + CUDA.Device.Global_Index;
      Unused : Integer;
   begin
      if Index in Samples'Range and then Samples (Index) > Level then
         Unused := CUDA.Device_Atomic_Functions.Atomic_Add
           (Total (Total'First)'Access, 1);
      end if;
   end Count;

end Signals.Kernels;
