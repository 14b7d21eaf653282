with CUDA.Relaxed_Capture;
with CUDA.Releasing;
with CUDA.Runtime_Api;
with Interfaces.C;
with System.Storage_Elements;

package body CUDA.Copying is
   use Driver_Types, System.Storage_Elements;
   use type Interfaces.C.int, Stddef.Size_T, System.Address;

   function "+"
     (Start : System.Address; Bytes : Stddef.Size_T) return System.Address
   is (Start + Storage_Offset (Bytes));

   procedure Copy
     (Target, Source : System.Address;
      Bytes          : Stddef.Size_T;
      Kind           : Driver_Types.Memcpy_Kind) is
   begin
      Runtime_Api.Memcpy (Target, Source, Bytes, Kind);
      Wait_For_Arrival;
   end Copy;

   procedure Move (Target, Source : System.Address; Bytes : Stddef.Size_T) is
      Aside : System.Address;
   begin
      if Target + Bytes <= Source or else Source + Bytes <= Target then
         Copy (Target, Source, Bytes, Memcpy_Device_To_Device);
      elsif Target = Source then
         Wait_For_Arrival;
      else
         Aside := Runtime_Api.Malloc (Bytes);
         begin
            Runtime_Api.Memcpy (Aside, Source, Bytes, Memcpy_Device_To_Device);
            Copy (Target, Aside, Bytes, Memcpy_Device_To_Device);
         exception
            when others =>
               Releasing.Free_Quietly (Aside);
               raise;
         end;
         Runtime_Api.Free (Aside);
      end if;
   end Move;

   --  The host supplies the first few, and the device doubles what it has.
   procedure Repeat
     (Target, Pattern : System.Address; Pattern_Bytes, Count : Stddef.Size_T)
   is
      Most_From_Host : constant := 16 * 1024;

      Total  : constant Stddef.Size_T := Pattern_Bytes * Count;
      Filled : Stddef.Size_T := Pattern_Bytes;
      Step   : Stddef.Size_T;
   begin
      if Total = 0 then
         return;
      elsif Pattern_Bytes > Most_From_Host then
         Runtime_Api.Memcpy (Target, Pattern, Filled, Memcpy_Host_To_Device);
      else
         declare
            subtype Item is Storage_Array (1 .. Storage_Count (Pattern_Bytes));
            Given : constant Item with Import, Address => Pattern;
            Room  : constant Stddef.Size_T := Most_From_Host / Pattern_Bytes;
            Seed  : constant array (1 .. Stddef.Size_T'Min (Count, Room))
              of Item := (others => Given);
         begin
            Filled := Seed'Length * Pattern_Bytes;
            Runtime_Api.Memcpy
              (Target, Seed'Address, Filled, Memcpy_Host_To_Device);
         end;
      end if;

      while Filled < Total loop
         Step := Stddef.Size_T'Min (Filled, Total - Filled);
         Runtime_Api.Memcpy
           (Target + Filled, Target, Step, Memcpy_Device_To_Device);
         Filled := Filled + Step;
      end loop;
      Wait_For_Arrival;
   end Repeat;

   function Uploaded_Aside
     (Source : System.Address; Bytes : Stddef.Size_T) return System.Address
   is
      --  A selection of the bindings need not have these two calls.

      function Create
        (Stream : out Stream_T; Flags : Interfaces.C.unsigned)
         return Interfaces.C.int
      with Import, Convention => C,
           External_Name => "cudaStreamCreateWithFlags";

      procedure Destroy (Stream : Stream_T)
      with Import, Convention => C, External_Name => "cudaStreamDestroy";

      Success      : constant := 0;  --  cudaSuccess
      Non_Blocking : constant := 1;  --  cudaStreamNonBlocking

      Relaxed : Relaxed_Capture.Scope;
      Stream  : Stream_T := null;
      Place   : System.Address := System.Null_Address;

      procedure Clean_Up;

      procedure Clean_Up is
      begin
         if Stream /= null then
            Destroy (Stream);
         end if;
      end Clean_Up;
   begin
      Place := Runtime_Api.Malloc (Bytes);
      if Create (Stream, Non_Blocking) /= Success then
         Stream := null;  --  The default stream serves, or says what is wrong.
      end if;
      Runtime_Api.Memcpy_Async
        (Place, Source, Bytes, Memcpy_Host_To_Device, Stream);
      Runtime_Api.Stream_Synchronize (Stream);
      Clean_Up;
      return Place;
   exception
      when others =>
         Releasing.Free_Quietly (Place);
         Clean_Up;
         raise;
   end Uploaded_Aside;

   procedure Wait_For_Arrival is
   begin
      --  Null is the stream of a blocking copy: the legacy default stream, or
      --  the task's own where the bindings are for per-thread streams.
      Runtime_Api.Stream_Synchronize (null);
   end Wait_For_Arrival;

end CUDA.Copying;
