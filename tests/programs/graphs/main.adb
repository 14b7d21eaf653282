--  Launches are captured into graphs, and those are replayed.

with CUDA.Device_Arrays;
with CUDA.Driver_Types; use CUDA.Driver_Types;
with CUDA.Runtime_Api;  use CUDA.Runtime_Api;
with Expectations;      use Expectations;
with Kernels;           use Kernels;
with System;            use type System.Address;

procedure Main is
   package Vectors is new CUDA.Device_Arrays (Natural, Integer, Vector);
   function View is new Vectors.View (Vector_Access);
   use Vectors;

   procedure Replay (Graph : Graph_Exec_T; Stream : Stream_T; Times : Positive) is
   begin
      for Round in 1 .. Times loop
         Graph_Launch (Graph, Stream);
      end loop;
      Stream_Synchronize (Stream);
   end Replay;

   procedure Test_Capture (What : String) is
      Stream  : constant Stream_T := Stream_Create;
      Sum     : constant Device_Array := To_Device ((1, 2, 3));
      Extra   : constant Device_Array := To_Device ((10, 20, 30));
      Nothing : constant Vector_Access := null;
   begin
      Stream_Begin_Capture (Stream, Stream_Capture_Mode_Global);
      pragma CUDA_Execute (Add (View (Sum), View (Extra)), 1, 1024, 0, Stream);
      pragma CUDA_Execute (Add (View (Sum), Nothing), 1, 32, 0, Stream);
      pragma CUDA_Execute (Add_If_Same (View (Sum), View (Sum)), 1, 32, 0, Stream);
      declare
         Graph : constant Graph_T := Stream_End_Capture (Stream);
      begin
         Expect (Graph_Get_Nodes (Graph)'Length = 3, What & " adds only its kernels to a graph");
         Expect (Sum.To_Host = (1, 2, 3), What & " does not run while it is captured");
         Replay (Graph_Instantiate_With_Flags (Graph), Stream, Times => 2);
         Expect (Sum.To_Host = (435, 456, 477), What & " is replayed");
      end;
   end Test_Capture;

   procedure Test_Change_Of_Node is
      Stream    : constant Stream_T := Stream_Create;
      Short     : constant Device_Array := To_Device ((0, 0));
      Long      : constant Device_Array := To_Device ((1, 2, 3, 4));
      Long_View : aliased constant Vector_Access := View (Long);
      Arguments : aliased constant Address_Array := (Long_View'Address, Long_View'Address);
   begin
      Stream_Begin_Capture (Stream, Stream_Capture_Mode_Global);
      pragma CUDA_Execute (Add (View (Short), View (Short)), 1, 32, 0, Stream);
      declare
         Graph      : constant Graph_T := Stream_End_Capture (Stream);
         Executable : constant Graph_Exec_T := Graph_Instantiate_With_Flags (Graph);
         Nodes      : constant Graph_Node_Array := Graph_Get_Nodes (Graph);
         Parameters : Kernel_Node_Params := Graph_Kernel_Node_Get_Params (Nodes (Nodes'First));
      begin
         Expect (Parameters.Func = Add'Address, "a node names its kernel");
         Graph_Exec_Kernel_Node_Set_Params (Executable, Nodes (Nodes'First), Parameters);
         Replay (Executable, Stream, Times => 1);
         Expect (Short.To_Host = (102, 102), "a node is given its own arguments");

         Parameters.Kernel_Params := Arguments'Address;
         Graph_Exec_Kernel_Node_Set_Params (Executable, Nodes (Nodes'First), Parameters);
         Replay (Executable, Stream, Times => 1);
         Expect (Long.To_Host = (106, 108, 110, 112), "a node is given other arrays");
      end;
   end Test_Change_Of_Node;
begin
   Test_Capture ("the first launch");
   Test_Change_Of_Node;
   Device_Reset;
   Test_Capture ("a launch that must elaborate first");
   Conclude ("graphs");
end Main;
