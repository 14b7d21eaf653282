--  Runs each kernel's work on the host and on the device, for each setting that Edges finds, and compares.
--
--  "main KERNEL RUN" makes that one run on the device. Where a failure is fatal, a few of the runs that end in
--  one are left to such a process, and the others are left out.

with Ada.Command_Line; use Ada.Command_Line;
with Ada.Strings.Fixed;
with Ada.Text_IO; use Ada.Text_IO;
with Arguments; use Arguments;
with Dispatch; use Dispatch;
with Edges; use Edges;
with GNAT.Expect;
with GNAT.OS_Lib;
with Outcomes; use Outcomes;
with Settings;

procedure Main is
   --  A process takes a GPU most of a second to start.
   Most_Processes_For_A_Kernel : constant := 2;

   Most_Reports_For_A_Kernel : constant := 3;

   type Run_Kind is (Passing, Handled, Unhandled, Left_Out, Different);
   type Tally is array (Run_Kind) of Natural;

   Total : Tally := (others => 0);

   function Image (Counts : Tally) return String is
     ("passed" & Counts (Passing)'Image & ", handled" & Counts (Handled)'Image & ", unhandled"
      & Counts (Unhandled)'Image & ", left out" & Counts (Left_Out)'Image & ", different"
      & Counts (Different)'Image);

   function Trimmed (Text : String) return String is (Ada.Strings.Fixed.Trim (Text, Ada.Strings.Both));

   function Output_Of_Own_Process (Kernel, Run : Positive) return String is
      Words  : constant GNAT.OS_Lib.Argument_List := (new String'(Kernel'Image), new String'(Run'Image));
      Status : aliased Integer;
   begin
      return GNAT.Expect.Get_Command_Output (Command_Name, Words, "", Status'Access, Err_To_Out => True);
   end Output_Of_Own_Process;

   --  What the device does otherwise than the host has done, or nothing.
   function Disagreement (Kernel, Run : Positive; Expected : Outcome; Host, Device : Argument_Set) return String is
      Must_Fail : constant Boolean := Expected.Unhandled /= No_Message;
      Report    : constant String :=
        (if Must_Fail and Build = Fatal then Output_Of_Own_Process (Kernel, Run)
         else Run_On_Device (Kernel, Device));
   begin
      if Must_Fail and Report = "" then
         return "only the host failed";
      elsif Must_Fail then
         return (if Is_Report_Of (Report, Expected.Unhandled) then "" else "the device said: " & Report);
      elsif Report /= "" then
         return "only the device failed: " & Report;
      else
         return Difference (Host, Device);
      end if;
   end Disagreement;

   function Kind_Of (Expected : Outcome; So_Far : Tally) return Run_Kind is
   begin
      if Expected = Passed then
         return Passing;
      elsif Build = Unchecked then
         return Left_Out;
      elsif Expected.Unhandled = No_Message then
         return Handled;
      elsif Build = Fatal and So_Far (Unhandled) + So_Far (Different) >= Most_Processes_For_A_Kernel then
         return Left_Out;
      else
         return Unhandled;
      end if;
   end Kind_Of;

   procedure Compare_Run (Kernel, Run : Positive; Chosen : Settings.Setting; Counts : in out Tally) is
      Host     : Argument_Set := Create (Chosen, Arrays_Of (Kernel));
      Device   : Argument_Set := Create (Chosen, Arrays_Of (Kernel));
      Expected : constant Outcome := Run_On_Host (Kernel, Host);
      Kind     : Run_Kind := Kind_Of (Expected, So_Far => Counts);

      procedure Report (What : String) is
      begin
         Put_Line ("DIFFERENT: kernel" & Kernel'Image & " run" & Run'Image & ": " & Trimmed (What));
         Put_Line ("   the host handled """ & Trimmed (Expected.Last) & """ and raised """
                   & Trimmed (Expected.Unhandled) & """");
         Put_Line ("   " & Image (Host));
      end Report;
   begin
      if Kind /= Left_Out then
         declare
            What : constant String := Disagreement (Kernel, Run, Expected, Host, Device);
         begin
            if What /= "" then
               Kind := Different;
               if Counts (Different) < Most_Reports_For_A_Kernel then
                  Report (What);
               end if;
            end if;
         end;
      end if;
      Counts (Kind) := Counts (Kind) + 1;
      Total (Kind) := Total (Kind) + 1;
      Free (Host);
      Free (Device);
   exception
      when others =>
         Report ("CUDA has ended the run");
         raise;
   end Compare_Run;

   procedure Compare (Kernel : Positive) is
      Chosen : constant Setting_List := Settings_For (Kernel);
      Counts : Tally := (others => 0);
   begin
      for Run in Chosen'Range loop
         Compare_Run (Kernel, Run, Chosen (Run), Counts);
      end loop;
      Put_Line ("kernel" & Kernel'Image & ": " & Image (Counts));
      Flush;
   end Compare;

   procedure Run_Alone (Kernel, Run : Positive) is
      Given : constant Argument_Set := Create (Settings_For (Kernel) (Run), Arrays_Of (Kernel));
   begin
      Put_Line (Image (Given));
      Put_Line (Run_On_Device (Kernel, Given));
   end Run_Alone;
begin
   if Argument_Count = 2 then
      Run_Alone (Kernel => Positive'Value (Argument (1)), Run => Positive'Value (Argument (2)));
      return;
   end if;

   for Kernel in First_Kernel .. Last_Kernel loop
      Compare (Kernel);
   end loop;
   Put_Line ("all runs: " & Image (Total));
   if Total (Different) = 0 then
      Put_Line ("random_loops: ok");
   else
      Set_Exit_Status (Failure);
   end if;
end Main;
