with Ada.Environment_Variables;
with CUDA.Device_Arrays;
with CUDA.Exceptions;
with CUDA.Nccl;        use CUDA.Nccl;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Expectations;     use Expectations;
with Interfaces.C;

package body Ranks is
   use type Interfaces.C.int;

   type Vector is array (Positive range <>) of Standard.Float;
   package Vectors is new CUDA.Device_Arrays (Positive, Standard.Float, Vector);

   procedure Check_All_Reduce (Comm : Comm_T; Stream : CUDA.Driver_Types.Stream_T) is
      Sent     : constant Vectors.Device_Array := Vectors.To_Device ((1.0, 2.0, 3.0));
      Received : constant Vectors.Device_Array := Vectors.To_Device ((0.0, 0.0, 0.0));
      Factor   : aliased constant Standard.Float := 2.5;
      Scaled   : constant Red_Op_T :=
        Red_Op_Create_Pre_Mul_Sum (Factor'Address, Float32, Scalar_Host_Immediate, Comm);
   begin
      Expect (Comm_Count (Comm) = 1 and Comm_User_Rank (Comm) = 0, "NCCL's rank");
      All_Reduce (Sent.Data, Received.Data, 3, Float32, Sum, Comm, Stream);
      Stream_Synchronize (Stream);
      Expect (Received.To_Host = (1.0, 2.0, 3.0), "NCCL's sum");

      All_Reduce (Sent.Data, Received.Data, 3, Float32, Scaled, Comm, Stream);
      Stream_Synchronize (Stream);
      Expect (Received.To_Host = (2.5, 5.0, 7.5), "NCCL's scaled sum");
      Red_Op_Destroy (Scaled, Comm);

      begin
         Broadcast (Sent.Data, Received.Data, 3, Float32, Root => 5, Comm => Comm, Stream => Stream);
         Expect (False, "a root that does not exist");
      exception
         when CUDA.Exceptions.Error_ncclInvalidArgument => null;
      end;
      Comm_Destroy (Comm);
   end Check_All_Reduce;

   procedure Check_Nccl (Stream : CUDA.Driver_Types.Stream_T) is
      Of_Each_Device : Comm_Array (1 .. 1);
      Config         : aliased constant Config_T := Config_Initializer;
   begin
      Ada.Environment_Variables.Set ("NCCL_SOCKET_IFNAME", "lo");  --  The one rank needs no network.
      Check_All_Reduce (Comm_Init_Rank (Nranks => 1, Comm_Id => Get_Unique_Id, Rank => 0), Stream);
      Check_All_Reduce (Comm_Init_Rank_Config (1, Get_Unique_Id, 0, Config'Access), Stream);
      Comm_Init_All (Of_Each_Device, Devlist => (0 => 0));
      Check_All_Reduce (Of_Each_Device (1), Stream);
   end Check_Nccl;
end Ranks;
