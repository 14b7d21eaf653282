   --  For kernels. Called on the host, they describe a grid of one thread.
   --  None raises, and only Sync_Threads waits.

   function Thread_Idx return Vector_Types.Uint3 renames Primitives.Thread_Idx;
   --  The thread's place in its block, from zero along each axis.

   function Block_Idx return Vector_Types.Uint3 renames Primitives.Block_Idx;
   --  The block's place in the grid, from zero along each axis.

   function Block_Dim return Vector_Types.Dim3 renames Primitives.Block_Dim;
   --  The threads of a block along each axis, as the launch gave them.

   function Grid_Dim return Vector_Types.Dim3 renames Primitives.Grid_Dim;
   --  The blocks of the grid along each axis, as the launch gave them.

   function Warp_Size return Interfaces.C.int is (32);
   --  The threads of a whole warp. It is the same on the host.

   procedure Sync_Threads renames Primitives.Sync_Threads;
   --  Waits until every thread of the block has come to this call. Each then
   --  sees what the others wrote before it. None may skip it, be it by an
   --  `if`, a `return` or an exception. On the host it does nothing.
