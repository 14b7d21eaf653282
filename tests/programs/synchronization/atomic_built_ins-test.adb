with Ada.Unchecked_Conversion;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Atomic_Built_Ins.Test is
   generic
      with package Trials is new Atomic_Trials (<>);
   procedure Judge (Found : Trials.Findings; Size : String);

   procedure Judge (Found : Trials.Findings; Size : String) is
      use Trials, Trials.Words;
      use type Trials.Words.Word;
      On_Host    : aliased Cells := Untouched;
      Host_Trace : Trace;
   begin
      Expect (Is_Complete (Found.Contended_In_Global, Blocks * Threads_Per_Block), Size & ": contention");
      Expect (Is_Complete (Found.Contended_In_Shared, Threads_Per_Block), Size & ": shared contention");

      Trace_Results (On_Host, Host_Trace);
      for I in Trace'Range loop
         Expect (Found.Trace_In_Global (I) = Host_Trace (I), Size & ": result" & I'Image);
         Expect (Found.Trace_In_Shared (I) = Host_Trace (I), Size & ": shared result" & I'Image);
      end loop;

      for How in Protocol loop
         Expect (Found.From_Warp (How) = Text_For (How), Size & ": between warps, " & How'Image);
         Expect (Found.From_Warp_In_Shared (How) = Text_For (How), Size & ": in shared memory, " & How'Image);
         Expect (Found.From_Block (How) = Text_For (How), Size & ": between blocks, " & How'Image);
      end loop;
   end Judge;

   procedure Judge_1 is new Judge (On_1);
   procedure Judge_2 is new Judge (On_2);
   procedure Judge_4 is new Judge (On_4);
   procedure Judge_8 is new Judge (On_8);
   function To_Float is new Ada.Unchecked_Conversion (Bits, Float);

   Found_1 : constant On_1.Findings_Access := new On_1.Findings;
   Found_2 : constant On_2.Findings_Access := new On_2.Findings;
   Found_4 : constant On_4.Findings_Access := new On_4.Findings;
   Found_8 : constant On_8.Findings_Access := new On_8.Findings;
   Peak    : constant Managed_Bits_Access := new Bits'(0);
begin
   pragma CUDA_Execute (Try_1 (Found_1), On_1.Blocks, On_1.Threads_Per_Block);
   pragma CUDA_Execute (Try_2 (Found_2), On_2.Blocks, On_2.Threads_Per_Block);
   pragma CUDA_Execute (Try_4 (Found_4), On_4.Blocks, On_4.Threads_Per_Block);
   pragma CUDA_Execute (Try_8 (Found_8), On_8.Blocks, On_8.Threads_Per_Block);
   pragma CUDA_Execute (Raise_Peak (-0.5, Bits_Access (Peak)), 2, 32);
   Device_Synchronize;

   Judge_1 (Found_1.all, "one byte");
   Judge_2 (Found_2.all, "two bytes");
   Judge_4 (Found_4.all, "four bytes");
   Judge_8 (Found_8.all, "eight bytes");
   Expect (To_Float (Peak.all) = 31.5, "an atomic maximum of the bits of a Float");
end Atomic_Built_Ins.Test;
