   --  For kernels. Called on the host, they describe a grid of one thread.

   function Thread_Idx return Vector_Types.Uint3 renames Primitives.Thread_Idx;
   function Block_Idx return Vector_Types.Uint3 renames Primitives.Block_Idx;
   function Block_Dim return Vector_Types.Dim3 renames Primitives.Block_Dim;
   function Grid_Dim return Vector_Types.Dim3 renames Primitives.Grid_Dim;

   function Warp_Size return Interfaces.C.int is (32);

   procedure Sync_Threads renames Primitives.Sync_Threads;
