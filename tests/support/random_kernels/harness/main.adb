--  Runs each kernel's work on the host and on the device, for each layout of its arguments, and compares.
--
--  After a failed check, CUDA does no more work for a process. So a run that fails one on the host is left to
--  another process: "main KERNEL LAYOUT" makes that one run on the device.

with Ada.Command_Line; use Ada.Command_Line;
with Ada.Exceptions;
with Ada.Strings.Fixed;
with Ada.Text_IO; use Ada.Text_IO;
with CUDA.Driver_Types;
with CUDA.Runtime_Api;
with Dispatch;
with GNAT.Expect;
with GNAT.OS_Lib;
with Trials; use Trials;

procedure Main is
   --  Objects that are sized at run time need more than a thread gets by default.
   Stack_Bytes : constant := 32 * 1024;

   --  A process takes a GPU most of a second to start.
   Most_Processes_For_A_Kernel : constant := 2;

   Agreements, Differences : Natural := 0;

   procedure Report_Difference (Kernel : Positive; Arrays : Layout; What : String) is
   begin
      Differences := Differences + 1;
      Put_Line ("DIFFERENT: kernel" & Kernel'Image & " " & Arrays'Image & ": " & What);
   end Report_Difference;

   function Output_Of_Own_Process (Kernel : Positive; Arrays : Layout) return String is
      Words  : constant GNAT.OS_Lib.Argument_List := (new String'(Kernel'Image), new String'(Arrays'Image));
      Status : aliased Integer;
   begin
      return GNAT.Expect.Get_Command_Output (Command_Name, Words, "", Status'Access, Err_To_Out => True);
   end Output_Of_Own_Process;

   --  The host's message is such as "kernels.adb:13 index check failed".
   procedure Compare_Failures (Kernel : Positive; Arrays : Layout; Message : String) is
      use Ada.Strings.Fixed;
      Space  : constant Natural := Index (Message, " ");
      Place  : constant String := Message (Message'First .. Space - 1);
      Reason : constant String := Message (Space + 1 .. Message'Last);
      Output : constant String := Output_Of_Own_Process (Kernel, Arrays);
   begin
      if Index (Output, Place & ":") > 0 and Index (Output, "Constraint_Error: " & Reason) > 0 then
         Put_Line ("both raised: " & Message);
      else
         Report_Difference (Kernel, Arrays, "the host raised " & Message & ", and the device said: " & Output);
      end if;
   end Compare_Failures;

   procedure Compare_Results (Kernel : Positive; Arrays : Layout; Host : Arguments) is
      Device : constant Arguments := Fresh_Arguments (Kernel, Arrays);
   begin
      Run_On_Device (Kernel, Device);
      if Difference (Host, Device) = "" then
         Agreements := Agreements + 1;
      else
         Report_Difference (Kernel, Arrays, Difference (Host, Device));
      end if;
   exception
      when others =>
         Report_Difference (Kernel, Arrays, "only the device failed");
         raise;
   end Compare_Results;

   function Failure_On_Host (Kernel : Positive; Host : Arguments) return String is
   begin
      Run_On_Host (Kernel, Host);
      return "";
   exception
      when Failure : Constraint_Error =>
         return Ada.Exceptions.Exception_Message (Failure);
   end Failure_On_Host;

   procedure Compare (Kernel : Positive) is
      Processes : Natural := 0;
   begin
      --  If the process dies, its last line names the kernel.
      Put_Line ("kernel" & Kernel'Image);
      Flush;
      for Arrays in Layout loop
         declare
            Host    : constant Arguments := Fresh_Arguments (Kernel, Arrays);
            Failure : constant String := Failure_On_Host (Kernel, Host);
         begin
            if Failure = "" then
               Compare_Results (Kernel, Arrays, Host);
            elsif Processes < Most_Processes_For_A_Kernel then
               Processes := Processes + 1;
               Compare_Failures (Kernel, Arrays, Failure);
            end if;
         end;
      end loop;
   end Compare;
begin
   CUDA.Runtime_Api.Device_Set_Limit (CUDA.Driver_Types.Limit_Stack_Size, Stack_Bytes);

   if Argument_Count = 2 then
      declare
         Kernel : constant Positive := Positive'Value (Argument (1));
      begin
         Run_On_Device (Kernel, Fresh_Arguments (Kernel, Layout'Value (Argument (2))));
         Put_Line ("no check failed");
         return;
      end;
   end if;

   for Kernel in Dispatch.First_Kernel .. Dispatch.Last_Kernel loop
      Compare (Kernel);
   end loop;
   Put_Line ("results that agree:" & Agreements'Image);
   if Differences = 0 then
      Put_Line ("random_kernels: ok");
   else
      Set_Exit_Status (Failure);
   end if;
end Main;
