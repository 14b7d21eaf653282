with Ada.Environment_Variables;
with Ada.Strings.Fixed;
with Ada.Text_IO;
with CUDA.Device_Arrays;
with CUDA.Driver_Api;
with CUDA.Exceptions;
with CUDA.Nvjitlink;
with CUDA.Nvml;
with CUDA.Nvtx;
with CUDA.Runtime_Api;
with Expectations;         use Expectations;
with Interfaces.C;         use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with System.Storage_Elements;

package body Tools is
   package Runtime renames CUDA.Runtime_Api;

   Heading : constant String := ".version 7.8" & ASCII.LF & ".target sm_75" & ASCII.LF & ".address_size 64" & ASCII.LF;
   Caller  : constant String :=
     Heading
     & ".extern .func (.param .b32 result) answer ();"
     & ".visible .entry store (.param .u64 place) {"
     & "  .reg .b32 %value; .reg .b64 %place; .param .b32 result;"
     & "  call (result), answer, (); ld.param.b32 %value, [result];"
     & "  ld.param.u64 %place, [place]; st.u32 [%place], %value; ret; }" & ASCII.NUL;
   Callee  : constant String :=
     Heading & ".visible .func (.param .b32 result) answer () { st.param.b32 [result], 42; ret; }" & ASCII.NUL;

   function Linker_With_Caller (Architecture : String) return CUDA.Nvjitlink.Handle is
      use CUDA.Nvjitlink;
      Option : chars_ptr := New_String ("-arch=sm_" & Architecture);
      Linker : constant Handle := Create ((0 => Option));
   begin
      Free (Option);
      Add_Data (Linker, Input_Ptx, Caller'Address, Caller'Length, "caller");
      return Linker;
   end Linker_With_Caller;

   function Linked_Cubin (Architecture : String) return String is
      use CUDA.Nvjitlink;
      Linker : Handle := Linker_With_Caller (Architecture);
   begin
      Add_Data (Linker, Input_Ptx, Callee'Address, Callee'Length, "callee");
      Complete (Linker);
      return Cubin : String (1 .. Natural (Get_Linked_Cubin_Size (Linker))) do
         Get_Linked_Cubin (Linker, Cubin'Address);
         Destroy (Linker);
      end return;
   end Linked_Cubin;

   procedure Check_Link_Error is
      use CUDA.Nvjitlink;
      Linker : Handle := Linker_With_Caller ("75");
   begin
      Complete (Linker);
      Expect (False, "a link without the callee");
   exception
      when CUDA.Exceptions.Error_NVJITLINK_ERROR_INTERNAL =>
         Expect (Ada.Strings.Fixed.Index (Get_Error_Log (Linker), "'answer'") > 0, "nvJitLink's log");
         Destroy (Linker);
   end Check_Link_Error;

   procedure Check_Linked_Cubin is
   begin
      Expect (Linked_Cubin ("75") (1 .. 4) = ASCII.DEL & "ELF", "nvJitLink's cubin");
   end Check_Linked_Cubin;

   procedure Check_Linked_Kernel is
      use CUDA.Driver_Api;
      type Integers is array (Positive range <>) of Integer;
      package Arrays is new CUDA.Device_Arrays (Positive, Integer, Integers);

      Result     : constant Arrays.Device_Array := Arrays.To_Device ((1 => 0));
      Place      : aliased constant System.Address := Result.Data;
      Properties : constant CUDA.Driver_Types.Device_Prop := Runtime.Get_Device_Properties (0);
      Number     : constant String := int'Image (10 * Properties.Major + Properties.Minor);
      Cubin      : constant String := Linked_Cubin (Number (2 .. Number'Last));
      Module     : constant Module_T := Module_Load_Data (Cubin'Address);
   begin
      Launch_Kernel (Module_Get_Function (Module, "store"), 1, 1, 1, 1, 1, 1, 0, null, (0 => Place'Address));
      Expect (Result.To_Host = (1 => 42), "the kernel that nvJitLink has linked");
      Module_Unload (Module);
   end Check_Linked_Kernel;

   --  NVML must tell of the device what the runtime does.
   procedure Check_Nvml is
      use CUDA.Nvml;
      Properties   : constant CUDA.Driver_Types.Device_Prop := Runtime.Get_Device_Properties (0);
      Device       : Device_T;
      Major, Minor : int;
      Memory       : Memory_V2_T := (Version => Memory_V2, others => 0);
   begin
      Init;
      Device := Device_Get_Handle_By_Pci_Bus_Id (Runtime.Device_Get_PCI_Bus_Id (0));
      Expect (Device = Device_Get_Handle_By_UUID (Device_Get_UUID (Device)), "NVML's handles");
      Expect (Device_Get_Name (Device) = To_Ada (Properties.Name), "NVML's name");
      Device_Get_Cuda_Compute_Capability (Device, Major, Minor);
      Expect (Major = Properties.Major and Minor = Properties.Minor, "NVML's compute capability");
      Device_Get_Memory_Info_V2 (Device, Memory);
      Expect (Long_Long_Integer (Memory.Total) = Long_Long_Integer (Device_Get_Memory_Info (Device).Total)
              and Long_Long_Integer (Memory.Total) >= Long_Long_Integer (Properties.Total_Global_Mem),
              "NVML's memory");
      begin
         Device := Device_Get_Handle_By_Index (Device_Get_Count);
         Expect (False, "a device after the last");
      exception
         when CUDA.Exceptions.Error_NVML_ERROR_INVALID_ARGUMENT => null;
      end;
      Shutdown;
   end Check_Nvml;

   procedure Check_Nvtx (Stream : CUDA.Driver_Types.Stream_T) is
      use Ada.Text_IO, CUDA.Nvtx;
      Coloured : Event_Attributes_T;
      Log      : File_Type;
      Handle   : constant System.Storage_Elements.Integer_Address
      with Import, Address => Stream'Address;
   begin
      Ada.Environment_Variables.Set ("NVTX_INJECTION64_PATH", "libnvtx_tool.so");
      Coloured.Version := Version;
      Coloured.Size := Event_Attrib_Struct_Size;
      Coloured.Color := 7;
      Expect (Range_Push ("outer") = 0, "the depth of the outer range");
      Expect (Range_Push_Ex (Coloured) = 1, "the depth of the inner range");
      Name_Cuda_Stream (Stream, "work");
      Expect (Range_Pop = 1, "the end of the inner range");
      Expect (Range_Pop = 0, "the end of the outer range");

      Open (Log, In_File, "nvtx.log");
      Expect (Get_Line (Log) = "range outer", "NVTX's text");
      Expect (Get_Line (Log) = "range of colour 7", "NVTX's attributes");
      Expect (Get_Line (Log) = "stream" & Handle'Image & " is work", "NVTX's stream");
      Delete (Log);
   end Check_Nvtx;
end Tools;
