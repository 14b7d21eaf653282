--  A three-dimensional array in device memory that frees itself. Its indices
--  are those of a plane, of a row and of a column.
--
--     package Fields is new CUDA.Device_Volumes
--       (Natural, Natural, Natural, Float, Field);
--     Heat : Fields.Device_Volume :=
--       Fields.Allocate ((0, 63), (0, 63), (0, 63));
--
--  Each subprogram is as its namesake in CUDA.Device_Matrices, with planes.

with CUDA.Device_Arrays;
with CUDA.Driver_Types;
with System;

private with CUDA.Boxes;
private with CUDA.Index_Ranges;
private with CUDA.Kept_Bounds;

generic
   type Plane_Index is (<>);
   type Row_Index is (<>);
   type Column_Index is (<>);

   type Element is private;
   --  Its bytes are copied as they are.

   type Element_Volume is array
     (Plane_Index range <>, Row_Index range <>, Column_Index range <>)
     of Element;
   --  It may have the convention Fortran. If a clause stores its components
   --  otherwise than in a plain array, the instance does not compile.

package CUDA.Device_Volumes is

   type Device_Volume is tagged limited private;
   --  It gets its memory and its bounds from Allocate or To_Device.

   type Plane_Range is record
      First, Last : Plane_Index'Base;
   end record;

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
     (Planes : Plane_Range; Rows : Row_Range; Columns : Column_Range)
      return Device_Volume;

   function To_Device (Source : Element_Volume) return Device_Volume;
   function To_Host (Source : Device_Volume) return Element_Volume;

   procedure Copy_From (Target : Device_Volume; Source : Element_Volume);
   procedure Copy_From (Target, Source : Device_Volume);
   procedure Copy_To (Source : Device_Volume; Target : out Element_Volume);

   procedure Fill_With (Target : Device_Volume; Value : Element);

   function Get_Element
     (Source : Device_Volume;
      Plane  : Plane_Index;
      Row    : Row_Index;
      Column : Column_Index) return Element;

   procedure Set_Element
     (Target : Device_Volume;
      Plane  : Plane_Index;
      Row    : Row_Index;
      Column : Column_Index;
      Value  : Element);

   procedure Copy_Part_From (Target : Device_Volume; Source : Element_Volume);

   procedure Copy_Part_To
     (Source : Device_Volume; Target : out Element_Volume);

   procedure Copy_Part_From
     (Target, Source : Device_Volume;
      Planes         : Plane_Range;
      Rows           : Row_Range;
      Columns        : Column_Range;
      To_Plane       : Plane_Index'Base;
      To_Row         : Row_Index'Base;
      To_Column      : Column_Index'Base);

   procedure Copy_From_Async
     (Target : Device_Volume;
      Source : Element_Volume;
      Stream : Driver_Types.Stream_T);

   procedure Copy_To_Async
     (Source : Device_Volume;
      Target : in out Element_Volume;
      Stream : Driver_Types.Stream_T);

   ------------------------
   -- Bounds and address --
   ------------------------

   function Planes (Item : Device_Volume) return Plane_Range;
   function Rows (Item : Device_Volume) return Row_Range;
   function Columns (Item : Device_Volume) return Column_Range;

   function Plane_Count (Item : Device_Volume) return Long_Long_Integer;
   function Row_Count (Item : Device_Volume) return Long_Long_Integer;
   function Column_Count (Item : Device_Volume) return Long_Long_Integer;

   function Length (Item : Device_Volume) return Long_Long_Integer;

   function Is_Column_Major (Item : Device_Volume) return Boolean;
   --  Whether the first index varies fastest in memory, as in Fortran. It is
   --  False where the two orders are the same.

   function Data (Item : Device_Volume) return System.Address;
   function First_Element (Item : Device_Volume) return access Element;

   -----------
   -- Views --
   -----------

   type Read_Write_View is access all Element_Volume with Storage_Size => 0;
   type Read_Only_View is access constant Element_Volume
   with Storage_Size => 0;

   function Read_Write (Item : Device_Volume) return Read_Write_View;
   function Read_Only (Item : Device_Volume) return Read_Only_View;

   generic
      type Volume_Access is access Element_Volume;
   function View (Item : Device_Volume'Class) return Volume_Access;

   generic
      type Volume_Access is access constant Element_Volume;
   function Constant_View (Item : Device_Volume'Class) return Volume_Access;

   ---------------
   -- Ownership --
   ---------------

   subtype Flat_Index is Long_Long_Integer range 0 .. 2**48;
   type Flat_Array is array (Flat_Index range <>) of Element;
   package Flat is new Device_Arrays (Flat_Index, Element, Flat_Array);

   function Flattened (Item : Device_Volume) return Flat.Device_Slice;

   procedure Swap_With (Left, Right : in out Device_Volume);
   procedure Free (Item : in out Device_Volume);

private

   package Plane_Ranges is new Index_Ranges (Plane_Index);
   package Row_Ranges is new Index_Ranges (Row_Index);
   package Column_Ranges is new Index_Ranges (Column_Index);

   type Shape is record
      Planes  : Plane_Ranges.Bounds;
      Rows    : Row_Ranges.Bounds;
      Columns : Column_Ranges.Bounds;
      Place   : Boxes.Box;  --  Without its start, which Elements has.
   end record;

   type Device_Volume is tagged limited record
      Elements : Flat.Device_Array;
      Header   : Kept_Bounds.Header;
      Form     : Shape;
   end record;

end CUDA.Device_Volumes;
