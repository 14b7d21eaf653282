--  Kernels that are never run: test_ptx.py looks at their PTX.

with CUDA.Vector_Types;
with Interfaces; use Interfaces;

package Inspected is
   type Vector is array (Integer range <>) of Float;
   type Vector_Access is access all Vector;
   type Matrix is array (Integer range <>, Integer range <>) of Float;
   type Matrix_Access is access all Matrix;
   type Quads is array (0 .. 255) of CUDA.Vector_Types.Float4;
   type Quads_Access is access all Quads;
   type Counts is array (0 .. 2047) of Integer;
   type Counts_Access is access all Counts;
   type Bytes is array (0 .. 255) of Unsigned_8;
   type Bytes_Access is access all Bytes;

   type Point is record
      X, Y, Z : Float;
   end record;
   type Point_Access is access all Point;

   type Flag is new Integer with Volatile;
   type Flag_Access is access all Flag;
   type Latch is new Integer with Atomic;
   type Latch_Access is access all Latch;

   procedure Fill_Rows (Target : Matrix_Access; Rows : Integer) with CUDA_Global;
   procedure Fill_In_Callee (Target : Vector_Access) with CUDA_Global;
   procedure Read_If_Asked (Target, Source : Vector_Access; Is_Asked : Boolean) with CUDA_Global;
   procedure Reverse_In_Tile (Items : Counts_Access) with CUDA_Global;
   procedure Copy_Quad (Target, Source : Quads_Access) with CUDA_Global;
   procedure Sum_Of_Locals (Result : Point_Access; Seed : Float) with CUDA_Global;
   procedure Store_At_Thread (Items : Counts_Access) with CUDA_Global;
   procedure Wrap_Index (Items : Counts_Access; Index : Integer) with CUDA_Global;
   procedure Take_Root (Value : Point_Access) with CUDA_Global;
   procedure Pass_Aligned (Value : Point_Access) with CUDA_Global;
   procedure Pass_Misaligned (Result : Point_Access; Packet : Bytes_Access; Start : Natural) with CUDA_Global;
   procedure Wait_For_Flag (Ready : Flag_Access) with CUDA_Global;
   procedure Step_Latch (State : Latch_Access) with CUDA_Global;
   procedure Use_Each_Order (Items : Counts_Access) with CUDA_Global;
   procedure Add_To_Count (Count : access Integer) with CUDA_Global;
   procedure Count_Until_Carry (Items : Counts_Access; Start, Count : Unsigned_32) with CUDA_Global;
   procedure Keep_Greater (Packet : Bytes_Access) with CUDA_Global;
   procedure Clear_One_Bit (Result : access Unsigned_64; Bit : Natural) with CUDA_Global;
   procedure Divide_Unguarded (Items : Counts_Access) with CUDA_Global;
   procedure Divide_Guarded (Items : Counts_Access) with CUDA_Global;
   procedure Take_Root (Item : access Float) with CUDA_Global;
   procedure Count_Ones (Items : Counts_Access) with CUDA_Global;
end Inspected;
