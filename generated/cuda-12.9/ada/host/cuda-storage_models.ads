--  Memory for access types with Designated_Storage_Model. This unit needs
--  -gnatX on GNAT 12 and -gnatX0 on later ones; `bindgen build` passes it.
--
--  GNAT 12 never calls Copy_To or Copy_From: the host touches the memory
--  itself. There, device memory is managed memory and each launch waits for
--  its kernel, so that a program computes the same as with a later GNAT.

with CUDA.Driver_Types;
with System.Storage_Elements;

package CUDA.Storage_Models is
   pragma Warnings (Off, "formal parameter * is not referenced");

   subtype Storage_Count is System.Storage_Elements.Storage_Count;

   type CUDA_Address is new System.Address;
   CUDA_Null_Address : constant CUDA_Address :=
     CUDA_Address (System.Null_Address);

   type Memory_Kind is (Device_Memory, Unified_Memory, Pagelocked_Memory);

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
   procedure Deallocate
     (Model           : in out CUDA_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count);
   procedure Copy_To
     (Model  : in out CUDA_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count);
   procedure Copy_From
     (Model  : in out CUDA_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count);
   function Storage_Size
     (Model : CUDA_Storage_Model) return Storage_Count
   is (Storage_Count'Last);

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
   procedure Async_Deallocate
     (Model           : in out CUDA_Async_Storage_Model;
      Storage_Address : CUDA_Address;
      Size, Alignment : Storage_Count);
   procedure Async_Copy_To
     (Model  : in out CUDA_Async_Storage_Model;
      Target : CUDA_Address;
      Source : System.Address;
      Size   : Storage_Count);
   procedure Async_Copy_From
     (Model  : in out CUDA_Async_Storage_Model;
      Target : System.Address;
      Source : CUDA_Address;
      Size   : Storage_Count);
   function Async_Storage_Size
     (Model : CUDA_Async_Storage_Model) return Storage_Count
   is (Storage_Count'Last);

   Model            : CUDA_Storage_Model := (Kind => Device_Memory);
   Unified_Model    : CUDA_Storage_Model := (Kind => Unified_Memory);
   Pagelocked_Model : CUDA_Storage_Model := (Kind => Pagelocked_Memory);

   pragma Warnings (On, "formal parameter * is not referenced");
end CUDA.Storage_Models;
