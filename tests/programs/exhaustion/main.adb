--  Storage that runs out raises Storage_Error with its line, and each size can be set.
--  Build it with --secondary-stack-size 20000 --heap-size 40000000.

with CUDA.Driver_Types;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations;     use Expectations;
with Kernels;          use Kernels;

procedure Main is
   Result : constant Outcome_Access := new Outcome;

   procedure Try (Kind : Storage; Amount : Natural; Expected : String) is
   begin
      pragma CUDA_Execute (Take (Kind, Amount, Result), 1, 1);
      Device_Synchronize;
      Expect (Result.Text (1 .. Result.Length) = Expected,
              Kind'Image & Amount'Image & ": " & Result.Text (1 .. Result.Length));
   end Try;
begin
   Try (Recursion, 10, "taken");
   Try (Recursion, 200, "kernels.adb:13 stack overflow");
   Try (Guarded_Recursion, 3, "taken");
   Try (Guarded_Recursion, 100_000, "kernels.adb:61 stack overflow");
   Try (Local_Object, 8_000, "taken");
   Try (Local_Object, 20_000, "kernels.adb:26 stack overflow");
   Try (Local_Object, Natural'Last, "kernels.adb:26 stack overflow");
   Try (Repeated_Objects, 8_000, "taken");
   Try (Objects_And_Recursion, 8_000, "taken");
   Try (Secondary_Stack, 19_000, "taken");
   Try (Secondary_Stack, 20_001, "kernels.adb:33 secondary stack overflow");
   Try (Heap, 20_000_000, "taken");
   Try (Heap, 50_000_000, "kernels.adb:39 heap exhausted");

   Device_Set_Limit (CUDA.Driver_Types.Limit_Stack_Size, 64_000);
   Try (Recursion, 200, "taken");
   Try (Recursion, 100_000, "kernels.adb:13 stack overflow");
   Try (Local_Object, 63_000, "taken");
   Try (Local_Object, 65_000, "kernels.adb:26 stack overflow");
   Try (Repeated_Objects, 63_000, "taken");
   Try (Objects_And_Recursion, 63_000, "taken");

   Device_Set_Limit (CUDA.Driver_Types.Limit_Stack_Size, 2_000);
   Try (Local_Object, 1_900, "taken");
   Try (Local_Object, 2_100, "kernels.adb:26 stack overflow");
   Conclude ("exhaustion");
end Main;
