--  Memory for access types with Designated_Storage_Model. This unit needs
--  -gnatX on GNAT 12 and -gnatX0 on later ones; `bindgen build` passes it.
--
--  GNAT 12 never calls Copy_To or Copy_From: the host touches the memory
--  itself. There, device memory is managed memory and each launch waits for
--  its kernel, so that a program computes the same as with a later GNAT.
--
--  The compiler calls the subprograms, for allocators, Unchecked_Deallocation
--  and accesses. All are for the host: a kernel reads and writes the memory in
--  place, and the build refuses one that allocates or frees it. What calls
--  CUDA raises an exception of CUDA.Exceptions if CUDA reports an error, which
--  may be that of an earlier kernel.

with CUDA.Driver_Types;
with System.Storage_Elements;

package CUDA.Storage_Models is
   pragma Warnings (Off, "formal parameter * is not referenced");

   subtype Storage_Count is System.Storage_Elements.Storage_Count;

   type CUDA_Address is new System.Address;
   CUDA_Null_Address : constant CUDA_Address :=
     CUDA_Address (System.Null_Address);

   type Memory_Kind is (Device_Memory, Unified_Memory, Pagelocked_Memory);
   --  The last two are the memory of CUDA.Storage_Pools.Managed and
   --  Page_Locked.

   type CUDA_Storage_Model is limited record
      Kind : Memory_Kind := Device_Memory;
   end record
   with Storage_Model_Type =>
     (Address_Type => CUDA_Address,
      Allocate     => Allocate,
      Deallocate   => Deallocate,
      Copy_To      => Copy_To,
      Copy_From    => Copy_From,
      Storage_Size => Storage_Size,
      Null_Address => CUDA_Null_Address);

   procedure Allocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : out CUDA_Address;
      Size, Alignment : Storage_Count);
   --  Allocates a block of Model.Kind, aligned to 256 bytes. Its address is
   --  not null, even for a Size of zero. Raises
   --  Error_cudaErrorMemoryAllocation if there is no room.
   --
   --  Alignment must be at most 256. A larger one raises Storage_Error.
   --
   --  Under GNAT 12, every launch waits once Device_Memory has been allocated.
   --  The other two kinds leave the waiting to the program.

   procedure Deallocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count);
   --  Frees a block that Allocate gave for the same Model.Kind. CUDA may wait
   --  here for the device's work. Size and Alignment are not used.

   procedure Copy_To
     (Model  : in out CUDA_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count);
   --  Copies Size bytes from the host into the model's memory.
   --
   --  For Device_Memory it waits: it comes after the work of the default
   --  stream, and when it returns the data is there for every stream. For the
   --  other kinds the host copies at once, with no call of CUDA. The caller
   --  must then have waited for the kernels that use the memory.

   procedure Copy_From
     (Model  : in out CUDA_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count);
   --  Copies Size bytes from the model's memory to the host. It waits, or
   --  leaves that to the caller, as Copy_To does.

   function Storage_Size
     (Model : CUDA_Storage_Model) return Storage_Count
   is (Storage_Count'Last);
   --  The model sets no limit of its own. This does not ask CUDA.

   --  Device memory whose copies are queued on a stream.

   type CUDA_Async_Storage_Model is limited record
      Stream : Driver_Types.Stream_T;
   end record
   with Storage_Model_Type =>
     (Address_Type => CUDA_Address,
      Allocate     => Async_Allocate,
      Deallocate   => Async_Deallocate,
      Copy_To      => Async_Copy_To,
      Copy_From    => Async_Copy_From,
      Storage_Size => Async_Storage_Size,
      Null_Address => CUDA_Null_Address);

   procedure Async_Allocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : out CUDA_Address;
      Size, Alignment : Storage_Count);
   --  The same as Allocate for Device_Memory. It is not queued on the stream.

   procedure Async_Deallocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count);
   --  The same as Deallocate, for a block of Async_Allocate. It is not queued
   --  on the stream either.

   procedure Async_Copy_To
     (Model  : in out CUDA_Async_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count);
   --  Queues a copy of Size bytes from the host to the device on Model.Stream.
   --  Source must last, and stay unchanged, until the stream has done it.

   procedure Async_Copy_From
     (Model  : in out CUDA_Async_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count);
   --  Queues a copy of Size bytes from the device to the host on Model.Stream.
   --  Target must last, and must not be used, until the stream has done it.

   function Async_Storage_Size
     (Model : CUDA_Async_Storage_Model) return Storage_Count
   is (Storage_Count'Last);
   --  The same as Storage_Size.

   Model            : CUDA_Storage_Model := (Kind => Device_Memory);
   Unified_Model    : CUDA_Storage_Model := (Kind => Unified_Memory);
   Pagelocked_Model : CUDA_Storage_Model := (Kind => Pagelocked_Memory);

   pragma Warnings (On, "formal parameter * is not referenced");
end CUDA.Storage_Models;
