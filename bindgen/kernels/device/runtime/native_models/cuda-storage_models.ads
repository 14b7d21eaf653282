--  The storage models as kernels see them under GNAT 13 and later. With no
--  Copy_To and Copy_From, the compiler reads and writes the memory in place.
--
--  This takes the place of the library's spec on the device, and has no body.
--  Its procedures are declared only because a model must name them.

with CUDA.Driver_Types;
with System.Storage_Elements;

package CUDA.Storage_Models is

   subtype Storage_Count is System.Storage_Elements.Storage_Count;

   type CUDA_Address is new System.Address;
   CUDA_Null_Address : constant CUDA_Address :=
     CUDA_Address (System.Null_Address);

   type Memory_Kind is (Device_Memory, Unified_Memory, Pagelocked_Memory);

   type CUDA_Storage_Model is limited record
      Kind : Memory_Kind := Device_Memory;
   end record
   with Storage_Model_Type =>
     (Allocate => Allocate, Deallocate => Deallocate);

   procedure Allocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : out System.Address;
      Size, Alignment : Storage_Count);
   --  For the host alone. The build refuses a kernel that reaches it through
   --  an allocator.

   procedure Deallocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : System.Address;
      Size, Alignment : Storage_Count);
   --  For the host alone. The build refuses a kernel that reaches it through
   --  Unchecked_Deallocation.

   type CUDA_Async_Storage_Model is limited record
      Stream : Driver_Types.Stream_T;
   end record
   with Storage_Model_Type =>
     (Allocate => Async_Allocate, Deallocate => Async_Deallocate);

   procedure Async_Allocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : out System.Address;
      Size, Alignment : Storage_Count);
   procedure Async_Deallocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : System.Address;
      Size, Alignment : Storage_Count);
   --  Both are refused in kernels, as Allocate and Deallocate are.

   Model            : CUDA_Storage_Model := (Kind => Device_Memory);
   Unified_Model    : CUDA_Storage_Model := (Kind => Unified_Memory);
   Pagelocked_Model : CUDA_Storage_Model := (Kind => Pagelocked_Memory);

end CUDA.Storage_Models;
