--  Pools whose memory both the host and kernels can read and write:
--
--     type Vector_Access is access Vector
--     with Storage_Pool => CUDA.Storage_Pools.Managed;
--
--  Synchronize before the host touches what a kernel may still be using.
--
--  Only the host can allocate and free: the build refuses a kernel that does.
--  Both raise an exception of CUDA.Exceptions if CUDA reports an error, which
--  may be that of an earlier kernel.

with System.Storage_Elements;
with System.Storage_Pools;

package CUDA.Storage_Pools is
   pragma Elaborate_Body;

   type Memory_Kind is (Managed_Memory, Page_Locked_Memory);

   type Pool (Kind : Memory_Kind) is
     new System.Storage_Pools.Root_Storage_Pool with null record;

   overriding procedure Allocate
     (From      : in out Pool;
      Address   : out System.Address;
      Size      : System.Storage_Elements.Storage_Count;
      Alignment : System.Storage_Elements.Storage_Count);
   --  Gives each object a block of CUDA's to itself, aligned to 256 bytes.
   --  Address is not null, even for a Size of zero. Raises Storage_Error for
   --  an Alignment above 256, and Error_cudaErrorMemoryAllocation if there is
   --  no room.

   overriding procedure Deallocate
     (From      : in out Pool;
      Address   : System.Address;
      Size      : System.Storage_Elements.Storage_Count;
      Alignment : System.Storage_Elements.Storage_Count);
   --  Frees a block that Allocate gave for the same From.Kind. CUDA may wait
   --  here for the device's work. Size and Alignment are not used.

   overriding function Storage_Size
     (Item : Pool) return System.Storage_Elements.Storage_Count
   is (System.Storage_Elements.Storage_Count'Last);
   --  The pool sets no limit of its own. This does not ask CUDA.

   Managed : Pool (Managed_Memory);
   --  Pages move to whichever side uses them.

   Page_Locked : Pool (Page_Locked_Memory);
   --  Host memory that copies fast and asynchronously.

end CUDA.Storage_Pools;
