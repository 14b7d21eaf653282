--  A two-dimensional array in device memory that frees itself.
--
--     package Images is new CUDA.Device_Matrices
--       (Positive, Positive, Float, Image);
--     procedure Blur (Source : Images.Read_Only_View;
--                     Target : Images.Read_Write_View) with CUDA_Global;
--     ...
--     pragma CUDA_Execute (Blur (Photo.Read_Only, Result.Read_Write), ...);
--
--  Each subprogram waits, raises and treats an empty array as its namesake in
--  CUDA.Device_Arrays does. Where that wants the same length, these want the
--  same number of rows and of columns.

with CUDA.Device_Arrays;
with CUDA.Driver_Types;
with System;

private with CUDA.Boxes;
private with CUDA.Index_Ranges;
private with CUDA.Kept_Bounds;

generic
   type Row_Index is (<>);
   type Column_Index is (<>);

   type Element is private;
   --  Its bytes are copied as they are.

   type Element_Matrix is
     array (Row_Index range <>, Column_Index range <>) of Element;
   --  It may have the convention Fortran. If a clause stores its components
   --  otherwise than in a plain array, the instance does not compile.

package CUDA.Device_Matrices is

   type Device_Matrix is tagged limited private;
   --  It gets its memory and its bounds from Allocate or To_Device.

   type Row_Range is record
      First, Last : Row_Index'Base;
   end record;

   type Column_Range is record
      First, Last : Column_Index'Base;
   end record;

   ------------------------
   -- Making and copying --
   ------------------------

   function Allocate
     (Rows : Row_Range; Columns : Column_Range) return Device_Matrix;
   --  The elements have no value yet. A range may be null. Any other raises
   --  Constraint_Error if it is not within its index subtype.

   function To_Device (Source : Element_Matrix) return Device_Matrix;
   function To_Host (Source : Device_Matrix) return Element_Matrix;

   procedure Copy_From (Target : Device_Matrix; Source : Element_Matrix);
   procedure Copy_From (Target, Source : Device_Matrix);
   procedure Copy_To (Source : Device_Matrix; Target : out Element_Matrix);

   procedure Fill_With (Target : Device_Matrix; Value : Element);

   --  The next five raise Constraint_Error, and copy nothing, if they name a
   --  row or a column that a matrix does not have.

   function Get_Element
     (Source : Device_Matrix; Row : Row_Index; Column : Column_Index)
      return Element;

   procedure Set_Element
     (Target : Device_Matrix;
      Row    : Row_Index;
      Column : Column_Index;
      Value  : Element);

   procedure Copy_Part_From (Target : Device_Matrix; Source : Element_Matrix);
   --  Gives each element of Source to that of Target with the same indices.

   procedure Copy_Part_To
     (Source : Device_Matrix; Target : out Element_Matrix);
   --  Gives each element of Target that of Source with the same indices.

   procedure Copy_Part_From
     (Target, Source : Device_Matrix;
      Rows           : Row_Range;
      Columns        : Column_Range;
      To_Row         : Row_Index'Base;
      To_Column      : Column_Index'Base);
   --  Copies those Rows and Columns of Source into Target, from To_Row and
   --  To_Column on. The two parts may overlap.

   --  These two only queue the copy. The host's array must outlive it.

   procedure Copy_From_Async
     (Target : Device_Matrix;
      Source : Element_Matrix;
      Stream : Driver_Types.Stream_T);

   procedure Copy_To_Async
     (Source : Device_Matrix;
      Target : in out Element_Matrix;
      Stream : Driver_Types.Stream_T);

   ------------------------
   -- Bounds and address --
   ------------------------

   function Rows (Item : Device_Matrix) return Row_Range;
   function Columns (Item : Device_Matrix) return Column_Range;
   --  As Item was given them. They are null if it has no memory.

   function Row_Count (Item : Device_Matrix) return Long_Long_Integer;
   function Column_Count (Item : Device_Matrix) return Long_Long_Integer;

   function Length (Item : Device_Matrix) return Long_Long_Integer;
   --  The number of all elements.

   function Is_Column_Major (Item : Device_Matrix) return Boolean;
   --  Whether the elements lie column after column, as Fortran has them, and
   --  not row after row. It is False where the two orders are the same, as in
   --  a single row or column. There are no gaps in either.

   function Data (Item : Device_Matrix) return System.Address;
   function First_Element (Item : Device_Matrix) return access Element;

   -----------
   -- Views --
   -----------

   type Read_Write_View is access all Element_Matrix with Storage_Size => 0;
   type Read_Only_View is access constant Element_Matrix
   with Storage_Size => 0;

   function Read_Write (Item : Device_Matrix) return Read_Write_View;
   function Read_Only (Item : Device_Matrix) return Read_Only_View;

   generic
      type Matrix_Access is access Element_Matrix;
   function View (Item : Device_Matrix'Class) return Matrix_Access;

   generic
      type Matrix_Access is access constant Element_Matrix;
   function Constant_View (Item : Device_Matrix'Class) return Matrix_Access;

   ---------------
   -- Ownership --
   ---------------

   subtype Flat_Index is Long_Long_Integer range 0 .. 2**48;
   type Flat_Array is array (Flat_Index range <>) of Element;
   package Flat is new Device_Arrays (Flat_Index, Element, Flat_Array);

   function Flattened (Item : Device_Matrix) return Flat.Device_Slice;
   --  All elements as they lie in memory, numbered from zero. It is no copy:
   --  the two share their memory. With Flat, CUDA.Algorithms work on it.

   procedure Swap_With (Left, Right : in out Device_Matrix);
   procedure Free (Item : in out Device_Matrix);

private

   package Row_Ranges is new Index_Ranges (Row_Index);
   package Column_Ranges is new Index_Ranges (Column_Index);

   type Shape is record
      Rows    : Row_Ranges.Bounds;
      Columns : Column_Ranges.Bounds;
      Place   : Boxes.Box;  --  Without its start, which Elements has.
   end record;

   type Device_Matrix is tagged limited record
      Elements : Flat.Device_Array;
      Header   : Kept_Bounds.Header;
      Form     : Shape;
   end record;

end CUDA.Device_Matrices;
