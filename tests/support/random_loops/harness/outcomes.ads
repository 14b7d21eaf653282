--  One run of one kernel's work, on either side.

with Arguments; use Arguments;

package Outcomes is
   subtype Message_Text is String (1 .. 60);
   No_Message : constant Message_Text := (others => ' ');

   type Outcome is record
      Handled   : Natural := 0;                 --  How many exceptions the kernel's handlers took.
      Last      : Message_Text := No_Message;   --  Of the last of those.
      Unhandled : Message_Text := No_Message;   --  Such as "kernels.adb:13 index check failed".
   end record;

   Passed : constant Outcome := (others => <>);

   function Run_On_Host (Kernel : Positive; Given : Argument_Set) return Outcome;

   function Run_On_Device (Kernel : Positive; Given : Argument_Set) return String;
   --  The report of its failure, or nothing.

   function Is_Report_Of (Report : String; Unhandled : Message_Text) return Boolean;
   --  Whether the device's report has the line and the reason of the host's message.
end Outcomes;
