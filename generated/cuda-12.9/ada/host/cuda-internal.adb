with CUDA.Runtime_Api;

package body CUDA.Internal is

   procedure Launch_Kernel
     (Func        : System.Address;
      Grid, Block : Dim3;
      Arguments   : System.Address;
      Shared      : Stddef.Size_T;
      Stream      : Driver_Types.Stream_T)
   is
      --  The wrapper does not read the array: CUDA knows its length.
      Listed : Runtime_Api.Address_Array (1 .. 1)
      with Import, Address => Arguments;
   begin
      Runtime_Api.Launch_Kernel
        (Func, (Grid.X, Grid.Y, Grid.Z), (Block.X, Block.Y, Block.Z), Listed,
         Shared, Stream);
      if Launches_Wait then
         Runtime_Api.Stream_Synchronize (Stream);
      end if;
   end Launch_Kernel;

   procedure Device_Only is
   begin
      raise Program_Error with "code for the device alone ran on the host";
   end Device_Only;

end CUDA.Internal;
