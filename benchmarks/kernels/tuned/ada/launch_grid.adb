with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with Interfaces.C; use Interfaces.C;

package body Launch_Grid is

   function Across return Natural is
   begin
      return Natural (Block_Idx.X * Block_Dim.X + Thread_Idx.X);
   end Across;

   function Down return Natural is
   begin
      return Natural (Block_Idx.Y * Block_Dim.Y + Thread_Idx.Y);
   end Down;

end Launch_Grid;
