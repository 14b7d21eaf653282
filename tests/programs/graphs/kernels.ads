package Kernels is
   pragma Elaborate_Body;

   type Vector is array (Natural range <>) of Integer;
   type Vector_Access is access all Vector;
   type Matrix is array (Short_Integer range <>, Long_Integer range <>) of Integer;
   type Matrix_Access is access all Matrix;

   procedure Add (Sum, Extra : Vector_Access) with CUDA_Global;
   --  Adds 100 and Sum's length to each item, and Extra's item unless Extra is null.

   procedure Add_If_Same (Sum, Other : Vector_Access) with CUDA_Global;
   --  Adds 1 to each item. It compares access values, so its bounds do not go by value.

   procedure Number (Table : Matrix_Access) with CUDA_Global;
   --  Gives each item ten times its row, plus its column.

   procedure Reverse_In_Shared (Items : Vector_Access) with CUDA_Global;
   --  For one block, with room for the items in dynamic shared memory.

   procedure Sum_Up_To_Each (Items : Vector_Access) with CUDA_Global;
   --  It is recursive, so the first launch must set the size of the stack.
end Kernels;
