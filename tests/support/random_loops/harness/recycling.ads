--  Managed memory in which each object is an allocation of exactly its size, so that the simulator sees an
--  overrun. A freed block serves the next object of that size, because CUDA takes long to allocate.

with System.Storage_Elements; use System.Storage_Elements;
with System.Storage_Pools;

package Recycling is
   type Recycling_Pool is new System.Storage_Pools.Root_Storage_Pool with null record;

   overriding procedure Allocate
     (Self : in out Recycling_Pool; Block : out System.Address; Size, Alignment : Storage_Count);

   overriding procedure Deallocate
     (Self : in out Recycling_Pool; Block : System.Address; Size, Alignment : Storage_Count);

   overriding function Storage_Size (Self : Recycling_Pool) return Storage_Count is (Storage_Count'Last);

   Pool : Recycling_Pool;
end Recycling;
