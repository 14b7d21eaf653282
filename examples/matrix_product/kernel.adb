with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Kernel is

   type Tile is array (0 .. Side - 1, 0 .. Side - 1) of Float;
   package A_Tile is new CUDA.Shared_Memory (Tile);
   package B_Tile is new CUDA.Shared_Memory (Tile);

   function Element (M : Matrix; Row, Column : Natural) return Float is
     (if Row in M'Range (1) and Column in M'Range (2) then M (Row, Column)
      else 0.0);

   procedure Multiply (A, B, Product : Matrix_Access) is
      X      : constant Natural := Natural (Thread_Idx.X);
      Y      : constant Natural := Natural (Thread_Idx.Y);
      Row    : constant Natural := Natural (Block_Idx.Y) * Side + Y;
      Column : constant Natural := Natural (Block_Idx.X) * Side + X;
      Sum    : Float := 0.0;
   begin
      for Step in 0 .. A'Last (2) / Side loop
         A_Tile.Data (Y, X) := Element (A.all, Row, Step * Side + X);
         B_Tile.Data (Y, X) := Element (B.all, Step * Side + Y, Column);
         Sync_Threads;
         for K in 0 .. Side - 1 loop
            Sum := Sum + A_Tile.Data (Y, K) * B_Tile.Data (K, X);
         end loop;
         Sync_Threads;
      end loop;
      if Row in Product'Range (1) and Column in Product'Range (2) then
         Product (Row, Column) := Sum;
      end if;
   end Multiply;

end Kernel;
