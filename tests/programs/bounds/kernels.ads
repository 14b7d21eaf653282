with CUDA.Storage_Pools;

package Kernels is
   type Vector is array (Integer range <>) of Integer;
   type Vector_Access is access all Vector;

   type Tiny is range 0 .. 200 with Size => 8;
   type Short_Vector is array (Tiny range <>) of Integer;
   type Short_Vector_Access is access all Short_Vector;
   type Long_Vector is array (Long_Integer range <>) of Integer;
   type Long_Vector_Access is access all Long_Vector;
   type Matrix is array (Tiny range <>, Long_Integer range <>) of Integer;
   type Matrix_Access is access Matrix with Storage_Pool => CUDA.Storage_Pools.Managed;

   type Findings is record
      First, Last, Sum : Integer := 0;
      Is_Null          : Boolean := False;
      Are_Equal        : Boolean := False;
      Kept             : Vector_Access;
   end record;
   type Findings_Access is access Findings with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Measure (Items : Vector_Access; Found : Findings_Access) with CUDA_Global;
   procedure Measure_Both (Short : Short_Vector_Access; Found : Findings_Access; Long : Long_Vector_Access)
   with CUDA_Global;
   --  First is that of Short, and Last that of Long.

   procedure Measure_Matrix (Items : Matrix_Access; Found : Findings_Access) with CUDA_Global;
   --  First is that of the rows, and Last that of the columns.

   type Table is array (Integer range <>, Integer range <>) of Integer;
   type Table_Access is access Table with Storage_Pool => CUDA.Storage_Pools.Managed;

   procedure Count_Rows (Items : Table_Access; Found : Findings_Access) with CUDA_Global;
   --  Sum is their number, or -1 if that is no Integer.

   procedure Compare (Left, Right : Vector_Access; Found : Findings_Access) with CUDA_Global;
   procedure Keep (Items : Vector_Access; Found : Findings_Access) with CUDA_Global;
   procedure Measure_Kept (Found : Findings_Access) with CUDA_Global;

   procedure Sum_In_Shared (Items : Vector_Access; Found : Findings_Access) with CUDA_Global;
   --  It needs room for the items in dynamic shared memory.
end Kernels;
