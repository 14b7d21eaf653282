--  Makes calls that fail, on the recorder's library, and prints each exception.

with Ada.Exceptions; use Ada.Exceptions;
with Ada.Text_IO; use Ada.Text_IO;
with CUDA.Driver_Api;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;

procedure Main is
   Success           : constant := 0;
   Invalid_Value     : constant := 1;
   Memory_Allocation : constant := 2;
   No_Device         : constant := 100;
   Not_Ready         : constant := 600;
   Unnamed           : constant := 4321;

   Library_Status : Integer with Import, External_Name => "recorder_status";

   procedure Try (Call : access procedure; Status : Integer) is
   begin
      Library_Status := Status;
      Call.all;
   exception
      when Error : others =>
         Put_Line (Exception_Name (Error) & " " & Exception_Message (Error));
   end Try;

   procedure Init_Driver is
   begin
      CUDA.Driver_Api.Init;
   end Init_Driver;

   procedure Ask_Stream is
   begin
      Put_Line (Boolean'Image (Stream_Is_Ready (null)));
   end Ask_Stream;

   procedure Pass_Unequal_Arrays is
   begin
      Graph_Add_Dependencies (null, From => (null, null), To => (1 => null));
   end Pass_Unequal_Arrays;

   procedure Pass_NUL is
   begin
      Set_Device (Device_Get_By_PCI_Bus_Id ("a" & ASCII.NUL));
   end Pass_NUL;
begin
   Try (Device_Synchronize'Access, Memory_Allocation);
   Try (Device_Synchronize'Access, Unnamed);
   Try (Init_Driver'Access, No_Device);
   Try (Ask_Stream'Access, Not_Ready);
   Try (Ask_Stream'Access, Invalid_Value);
   Try (Pass_Unequal_Arrays'Access, Success);
   Try (Pass_NUL'Access, Success);
end Main;
