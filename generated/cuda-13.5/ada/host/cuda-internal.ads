--  What GNAT's expansion of pragma CUDA_Execute calls.
--
--  The compiler loads this unit unasked. A use clause in its context clause
--  would cancel the same clause in the user's unit, so it must have none.

with CUDA.Driver_Types;
with CUDA.Stddef;
with Interfaces.C.Strings;
with System;

package CUDA.Internal is

   type Dim3 is record
      X, Y, Z : Interfaces.C.unsigned;
   end record
   with Convention => C_Pass_By_Copy;

   procedure Launch_Kernel
     (Func        : System.Address;
      Grid, Block : Dim3;
      Arguments   : System.Address;
      Shared      : Stddef.Size_T;
      Stream      : Driver_Types.Stream_T)
   with Export, External_Name => "cuda_internal_launch_as_written";
   --  Only a unit that was compiled without bindgen calls this. GNAT alone
   --  may pass the arguments in a wrong order, so it raises Program_Error for
   --  a kernel in Ada. It launches one in CUDA C.

   procedure Launch_Mended
     (Func        : System.Address;
      Grid, Block : Dim3;
      Arguments   : System.Address;
      Shared      : Stddef.Size_T;
      Stream      : Driver_Types.Stream_T)
   with Export, External_Name => "cuda_internal_launch_mended";
   --  bindgen puts this in the place of the other. Raises if CUDA rejects the
   --  launch.

   Launches_Wait : Boolean := False with Atomic;
   --  CUDA.Storage_Models sets it where the host touches device memory itself.

   --  The expansion pushes a configuration and pops it into the same objects.

   procedure Push_Call_Configuration
     (Grid, Block : Dim3;
      Shared      : Stddef.Size_T;
      Stream      : Driver_Types.Stream_T) is null;

   procedure Pop_Call_Configuration
     (Grid, Block, Shared, Stream : System.Address) is null;

   procedure Device_Only
   with No_Return, Export, External_Name => "cuda_internal_device_only";
   --  On the host, this takes the place of what is marked CUDA_Device.

   --  GNAT 12 registers kernels through these when it is run with -gnatd_c.

   type Fatbin_Wrapper is record
      Magic, Version : Interfaces.C.int;
      Data, More     : System.Address;
   end record
   with Convention => C;

   function Register_Fat_Binary
     (Wrapper : System.Address) return System.Address
   with Import, Convention => C, External_Name => "__cudaRegisterFatBinary";

   procedure Register_Fat_Binary_End (Handle : System.Address)
   with Import, Convention => C, External_Name => "__cudaRegisterFatBinaryEnd";

   procedure Register_Function
     (Handle, Func       : System.Address;
      Symbol, Name       : Interfaces.C.Strings.chars_ptr;
      Limit              : Integer;
      P1, P2, P3, P4, P5 : System.Address)
   with Import, Convention => C, External_Name => "__cudaRegisterFunction";

end CUDA.Internal;
