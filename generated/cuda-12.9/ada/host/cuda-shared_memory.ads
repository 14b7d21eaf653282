--  One variable for each block, which its threads share:
--
--     package Tile is new CUDA.Shared_Memory (Tile_Type);
--     ... Tile.Data (Row, Column) := ...
--
--  It starts with no value. The same pragma serves for any variable.

generic
   type Item is limited private;
package CUDA.Shared_Memory is
   pragma Warnings (Off, "*attribute directive ignored*");

   Data : aliased Item with Suppress_Initialization;
   pragma Machine_Attribute (Data, "shared");
end CUDA.Shared_Memory;
