with CUDA.Storage_Pools;

package body Recycling is
   type Addresses is array (1 .. 16) of System.Address;

   type Free_Blocks is record
      Count  : Natural := 0;
      Blocks : Addresses;
   end record;

   Free_By_Size : array (Storage_Count range 0 .. 16_384) of Free_Blocks;

   overriding procedure Allocate
     (Self : in out Recycling_Pool; Block : out System.Address; Size, Alignment : Storage_Count)
   is
      Free : Free_Blocks renames Free_By_Size (Size);
   begin
      if Free.Count = 0 then
         CUDA.Storage_Pools.Managed.Allocate (Block, Size, Alignment);
      else
         Block := Free.Blocks (Free.Count);
         Free.Count := Free.Count - 1;
      end if;
   end Allocate;

   overriding procedure Deallocate
     (Self : in out Recycling_Pool; Block : System.Address; Size, Alignment : Storage_Count)
   is
      Free : Free_Blocks renames Free_By_Size (Size);
   begin
      Free.Count := Free.Count + 1;
      Free.Blocks (Free.Count) := Block;
   end Deallocate;
end Recycling;
