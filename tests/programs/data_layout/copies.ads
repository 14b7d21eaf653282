--  What a kernel sees of a Device_Array.

with Vectors; use Vectors;

package Copies is
   type Byte_Index is range 0 .. 255 with Size => 8;
   type Short_Vector is array (Byte_Index range <>) of Integer;
   type Short_Vector_Access is access all Short_Vector;

   procedure Fill_With_Seven (V : Short_Vector_Access) with CUDA_Global;
   procedure Read_Last (V, Seen : Any_Vector_Access) with CUDA_Global;
end Copies;
