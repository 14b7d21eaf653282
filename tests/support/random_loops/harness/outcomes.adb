with Ada.Exceptions; use Ada.Exceptions;
with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with CUDA.Exceptions;
with CUDA.Runtime_Api;
with Dispatch;

package body Outcomes is
   function Run_On_Host (Kernel : Positive; Given : Argument_Set) return Outcome is
      Unhandled : Message_Text := No_Message;
   begin
      begin
         Dispatch.Call (Kernel, Given);
      exception
         when Failure : Constraint_Error =>
            Unhandled := Head (Exception_Message (Failure), Message_Text'Length);
      end;
      return (Handled => Given.Result.Handled, Last => Given.Result.Message, Unhandled => Unhandled);
   end Run_On_Host;

   function Run_On_Device (Kernel : Positive; Given : Argument_Set) return String is
   begin
      Dispatch.Launch (Kernel, Given);
      CUDA.Runtime_Api.Device_Synchronize;
      return "";
   exception
      when Failure : CUDA.Exceptions.Error_cudaErrorAssert =>
         return Exception_Message (Failure);
   end Run_On_Device;

   function Is_Report_Of (Report : String; Unhandled : Message_Text) return Boolean is
      Space  : constant Natural := Index (Unhandled, " ");
      Place  : constant String := Unhandled (Unhandled'First .. Space - 1);
      Reason : constant String := Trim (Unhandled (Space + 1 .. Unhandled'Last), Ada.Strings.Right);
   begin
      return Index (Report, Place & ":") > 0 and Index (Report, "Constraint_Error: " & Reason) > 0;
   end Is_Report_Of;
end Outcomes;
