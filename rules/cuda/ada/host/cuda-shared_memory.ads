--  One variable for each block, which its threads share:
--
--     package Tile is new CUDA.Shared_Memory (Tile_Type);
--     ... Tile.Data (Row, Column) := ...
--
--  It starts with no value. The same pragma serves for any variable.

generic
   type Item is limited private;
   --  Its default values are not applied. The shared variables that a kernel
   --  uses can have 48 KB together.

package CUDA.Shared_Memory is
   pragma Warnings (Off, "*attribute directive ignored*");

   Data : aliased Item with Suppress_Initialization;
   pragma Machine_Attribute (Data, "shared");
   --  A thread sees what another has written here once both have passed a
   --  barrier, such as Sync_Threads. On the host it is a plain variable, which
   --  has nothing to do with that of any block.
end CUDA.Shared_Memory;
