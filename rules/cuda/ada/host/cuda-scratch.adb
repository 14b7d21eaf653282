with CUDA.Relaxed_Capture;
with CUDA.Runtime_Api;
with CUDA.Zeroed;
with GNAT.Task_Lock;
with Interfaces;

package body CUDA.Scratch is
   use Driver_Types, Runtime_Api;
   use type System.Address;

   subtype Device_Number is Device_T range 0 .. 255;

   --  The default pool gives its memory back at each synchronization, and its
   --  settings are the program's. GNAT.Task_Lock guards these.
   Pools : array (Device_Number) of Mem_Pool_T;

   function New_Pool (Device : Device_Number) return Mem_Pool_T;

   function New_Pool (Device : Device_Number) return Mem_Pool_T is
      function No_Properties is new Zeroed (Mem_Pool_Props);

      Properties : Mem_Pool_Props := No_Properties;

      --  Releases of CUDA differ in how they declare these two integers.
      type Location is record
         Kind   : Mem_Location_Type;
         Number : Device_T;
      end record
      with Convention => C;
      Place : Location
      with Import, Volatile, Address => Properties.Location'Address;

      Bytes_To_Keep : aliased constant Interfaces.Unsigned_64 :=
        Interfaces.Unsigned_64'Last;

      --  The first algorithm of a program may be one that is being captured.
      Relaxed : Relaxed_Capture.Scope;
      Pool    : Mem_Pool_T;
   begin
      Properties.Alloc_Type := Mem_Allocation_Type_Pinned;
      Place := (Mem_Location_Type_Device, Device);
      Pool := Mem_Pool_Create (Properties);
      Mem_Pool_Set_Attribute
        (Pool, Mem_Pool_Attr_Release_Threshold, Bytes_To_Keep'Address);
      return Pool;
   end New_Pool;

   function Current_Pool return Mem_Pool_T;

   function Current_Pool return Mem_Pool_T is
      Device : constant Device_Number := Get_Device;
   begin
      GNAT.Task_Lock.Lock;
      if Pools (Device) = null then
         Pools (Device) := New_Pool (Device);
      end if;
      GNAT.Task_Lock.Unlock;
      return Pools (Device);
   exception
      when others =>
         GNAT.Task_Lock.Unlock;
         raise;
   end Current_Pool;

   procedure Reserve
     (Item   : in out Area;
      Bytes  : Stddef.Size_T;
      Stream : Driver_Types.Stream_T)
   is
      At_Least_One : constant Stddef.Size_T := Stddef.Size_T'Max (Bytes, 1);
   begin
      Item.Memory :=
        Malloc_From_Pool_Async (At_Least_One, Current_Pool, Stream);
      Item.Stream := Stream;
   end Reserve;

   procedure Reserve_Zeros
     (Item   : in out Area;
      Bytes  : Stddef.Size_T;
      Stream : Driver_Types.Stream_T) is
   begin
      Reserve (Item, Bytes, Stream);
      Memset_Async (Item.Memory, 0, Bytes, Stream);
   end Reserve_Zeros;

   function Start (Item : Area) return System.Address is (Item.Memory);

   procedure Fetch (Item : Area; Into : System.Address; Bytes : Stddef.Size_T)
   is
   begin
      --  This first, since it fails in a capture. A copy would not, and the
      --  graph would later write to where the caller's variable had been.
      Stream_Synchronize (Item.Stream);
      Memcpy_Async
        (Into, Item.Memory, Bytes, Memcpy_Device_To_Host, Item.Stream);
      Stream_Synchronize (Item.Stream);
   end Fetch;

   procedure Release_Unused is
   begin
      Mem_Pool_Trim_To (Current_Pool, Min_Bytes_To_Keep => 0);
   end Release_Unused;

   overriding procedure Finalize (Item : in out Area) is
      Memory : constant System.Address := Item.Memory;
   begin
      Item.Memory := System.Null_Address;
      if Memory /= System.Null_Address then
         Free_Async (Memory, Item.Stream);
      end if;
   exception
      when others =>
         null;  --  As in CUDA.Releasing.
   end Finalize;

end CUDA.Scratch;
