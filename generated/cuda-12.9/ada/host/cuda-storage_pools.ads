--  Pools whose memory both the host and kernels can read and write:
--
--     type Vector_Access is access Vector
--     with Storage_Pool => CUDA.Storage_Pools.Managed;
--
--  Synchronize before the host touches what a kernel may still be using.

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

   overriding procedure Deallocate
     (From      : in out Pool;
      Address   : System.Address;
      Size      : System.Storage_Elements.Storage_Count;
      Alignment : System.Storage_Elements.Storage_Count);

   overriding function Storage_Size
     (Item : Pool) return System.Storage_Elements.Storage_Count
   is (System.Storage_Elements.Storage_Count'Last);

   Managed : Pool (Managed_Memory);
   --  Pages move to whichever side uses them.

   Page_Locked : Pool (Page_Locked_Memory);
   --  Host memory that copies fast and asynchronously.

end CUDA.Storage_Pools;
