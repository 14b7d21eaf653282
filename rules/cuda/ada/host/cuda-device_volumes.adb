with CUDA.Native_Byte_Order;
with CUDA.Runtime_Api;
with CUDA.Stddef;

package body CUDA.Device_Volumes is
   use Boxes, Driver_Types;

   pragma Compile_Time_Error
     (Element_Volume'Component_Size /= Flat_Array'Component_Size,
      "a device volume must store its components as a plain array does. "
      & "Put the clause on the type of the elements");

   package Unused_Order is new Native_Byte_Order
     (Element_Volume'Scalar_Storage_Order);

   --  CUDA writes to an out parameter, through its address.
   pragma Warnings (Off, "*is read but never assigned*");

   procedure Keep_Bounds is new Kept_Bounds.Keep
     (Element_Volume, Read_Write_View);

   function Lengths_Of (Item : Element_Volume) return Counts is
     (Item'Length (1), Item'Length (2), Item'Length (3));

   function Box_Of (Item : Element_Volume) return Box;
   --  GNAT is asked where the elements lie, since that depends on the
   --  convention. None of them is read.

   function Box_Of (Item : Element_Volume) return Box is
      Result : Box :=
        (Start         => Item'Address,
         Element_Bytes => Element_Volume'Component_Size / System.Storage_Unit,
         Lengths       => Lengths_Of (Item),
         Strides       => (0, 0, 0));

      Plane  : constant Plane_Index'Base := Item'First (1);
      Row    : constant Row_Index'Base := Item'First (2);
      Column : constant Column_Index'Base := Item'First (3);
   begin
      if Element_Count (Result.Lengths) = 0 then
         return Result;
      end if;
      if Item'Length (1) > 1 then
         Result.Strides (1) := Distance
           (Item'Address,
            Item (Plane_Index'Succ (Plane), Row, Column)'Address);
      end if;
      if Item'Length (2) > 1 then
         Result.Strides (2) := Distance
           (Item'Address, Item (Plane, Row_Index'Succ (Row), Column)'Address);
      end if;
      if Item'Length (3) > 1 then
         Result.Strides (3) := Distance
           (Item'Address,
            Item (Plane, Row, Column_Index'Succ (Column))'Address);
      end if;
      return Result;
   end Box_Of;

   ------------------------
   -- Bounds and address --
   ------------------------

   function Planes (Item : Device_Volume) return Plane_Range is
     (Item.Form.Planes.First, Item.Form.Planes.Last);

   function Rows (Item : Device_Volume) return Row_Range is
     (Item.Form.Rows.First, Item.Form.Rows.Last);

   function Columns (Item : Device_Volume) return Column_Range is
     (Item.Form.Columns.First, Item.Form.Columns.Last);

   function Plane_Count (Item : Device_Volume) return Long_Long_Integer is
     (Item.Form.Place.Lengths (1));

   function Row_Count (Item : Device_Volume) return Long_Long_Integer is
     (Item.Form.Place.Lengths (2));

   function Column_Count (Item : Device_Volume) return Long_Long_Integer is
     (Item.Form.Place.Lengths (3));

   function Length (Item : Device_Volume) return Long_Long_Integer is
     (Item.Elements.Length);

   function Is_Column_Major (Item : Device_Volume) return Boolean is
     (Is_Column_Major (Item.Form.Place));

   function Data (Item : Device_Volume) return System.Address is
     (Item.Elements.Data);

   function First_Element (Item : Device_Volume) return access Element is
   begin
      return Item.Elements.First_Element;
   end First_Element;

   function Whole (Item : Device_Volume) return Box;

   function Whole (Item : Device_Volume) return Box is
      Result : Box := Item.Form.Place;
   begin
      Result.Start := Data (Item);
      return Result;
   end Whole;

   function Part_Of
     (Item    : Device_Volume;
      Planes  : Plane_Range;
      Rows    : Row_Range;
      Columns : Column_Range) return Box
   is (Part
         (Whole (Item),
          Offsets =>
            (Plane_Ranges.Offset (Item.Form.Planes, Planes.First, Planes.Last),
             Row_Ranges.Offset (Item.Form.Rows, Rows.First, Rows.Last),
             Column_Ranges.Offset
               (Item.Form.Columns, Columns.First, Columns.Last)),
          Lengths =>
            (Plane_Ranges.Length ((Planes.First, Planes.Last)),
             Row_Ranges.Length ((Rows.First, Rows.Last)),
             Column_Ranges.Length ((Columns.First, Columns.Last)))));
   --  Raises Constraint_Error if Item does not have it.

   function Part_Like (Item : Device_Volume; Model : Element_Volume) return Box
   is (Part_Of (Item,
                Planes  => (Model'First (1), Model'Last (1)),
                Rows    => (Model'First (2), Model'Last (2)),
                Columns => (Model'First (3), Model'Last (3))));

   ------------------------
   -- Making and copying --
   ------------------------

   procedure Check_Shape (Item : Device_Volume; Other : Counts);

   procedure Check_Shape (Item : Device_Volume; Other : Counts) is
   begin
      Check_Shapes (Item.Form.Place.Lengths, Other, Rank => 3);
   end Check_Shape;

   procedure Reserve (Item : in out Device_Volume);
   --  Gives Item, which has only its ranges, the rest.

   procedure Reserve (Item : in out Device_Volume) is
      --  Model is never read or written, so nothing about it needs a check.
      pragma Suppress (All_Checks);

      Count    : constant Long_Long_Integer := Element_Count
        ((Plane_Ranges.Length (Item.Form.Planes),
          Row_Ranges.Length (Item.Form.Rows),
          Column_Ranges.Length (Item.Form.Columns)));
      Elements : Flat.Device_Array := Flat.Allocate (0, Count - 1);

      Planes  : constant Plane_Ranges.Bounds :=
        Plane_Ranges.Storable (Item.Form.Planes);
      Rows    : constant Row_Ranges.Bounds :=
        Row_Ranges.Storable (Item.Form.Rows);
      Columns : constant Column_Ranges.Bounds :=
        Column_Ranges.Storable (Item.Form.Columns);
      Nowhere : constant System.Address := Kept_Bounds.Nowhere;
      Model   : Element_Volume
        (Planes.First .. Planes.Last, Rows.First .. Rows.Last,
         Columns.First .. Columns.Last)
      with Import, Address => Nowhere;
   begin
      Item.Elements.Swap_With (Elements);
      Item.Form.Place := Box_Of (Model);
      Keep_Bounds (Item.Header, Model'Unrestricted_Access,
                   Bits => Element_Volume'Descriptor_Size);
   end Reserve;

   function Allocate
     (Planes : Plane_Range; Rows : Row_Range; Columns : Column_Range)
      return Device_Volume is
   begin
      return Result : Device_Volume do
         Result.Form.Planes :=
           Plane_Ranges.Checked (Planes.First, Planes.Last);
         Result.Form.Rows := Row_Ranges.Checked (Rows.First, Rows.Last);
         Result.Form.Columns :=
           Column_Ranges.Checked (Columns.First, Columns.Last);
         Reserve (Result);
      end return;
   end Allocate;

   function To_Device (Source : Element_Volume) return Device_Volume is
   begin
      return Result : constant Device_Volume :=
        Allocate (Planes  => (Source'First (1), Source'Last (1)),
                  Rows    => (Source'First (2), Source'Last (2)),
                  Columns => (Source'First (3), Source'Last (3)))
      do
         Copy_From (Result, Source);
      end return;
   end To_Device;

   function To_Host (Source : Device_Volume) return Element_Volume is
      Planes  : constant Plane_Ranges.Bounds :=
        Plane_Ranges.For_Result (Source.Form.Planes);
      Rows    : constant Row_Ranges.Bounds :=
        Row_Ranges.For_Result (Source.Form.Rows);
      Columns : constant Column_Ranges.Bounds :=
        Column_Ranges.For_Result (Source.Form.Columns);
   begin
      return Result : Element_Volume
        (Planes.First .. Planes.Last, Rows.First .. Rows.Last,
         Columns.First .. Columns.Last)
      do
         Copy_To (Source, Result);
      end return;
   end To_Host;

   procedure Copy_From (Target : Device_Volume; Source : Element_Volume) is
   begin
      Check_Shape (Target, Lengths_Of (Source));
      Copy (Whole (Target), Box_Of (Source), Memcpy_Host_To_Device);
   end Copy_From;

   procedure Copy_From (Target, Source : Device_Volume) is
   begin
      Check_Shape (Target, Source.Form.Place.Lengths);
      Copy (Whole (Target), Whole (Source), Memcpy_Device_To_Device);
   end Copy_From;

   procedure Copy_To (Source : Device_Volume; Target : out Element_Volume) is
   begin
      Check_Shape (Source, Lengths_Of (Target));
      Copy (Box_Of (Target), Whole (Source), Memcpy_Device_To_Host);
   end Copy_To;

   procedure Fill_With (Target : Device_Volume; Value : Element) is
   begin
      Target.Elements.Fill_With (Value);
   end Fill_With;

   function Get_Element
     (Source : Device_Volume;
      Plane  : Plane_Index;
      Row    : Row_Index;
      Column : Column_Index) return Element
   is
      One : Element_Volume (Plane .. Plane, Row .. Row, Column .. Column);
   begin
      Copy_Part_To (Source, One);
      return One (Plane, Row, Column);
   end Get_Element;

   procedure Set_Element
     (Target : Device_Volume;
      Plane  : Plane_Index;
      Row    : Row_Index;
      Column : Column_Index;
      Value  : Element)
   is
      One : constant Element_Volume
        (Plane .. Plane, Row .. Row, Column .. Column) :=
        (others => (others => (others => Value)));
   begin
      Copy_Part_From (Target, One);
   end Set_Element;

   procedure Copy_Part_From (Target : Device_Volume; Source : Element_Volume)
   is
   begin
      Copy (Part_Like (Target, Source), Box_Of (Source),
            Memcpy_Host_To_Device);
   end Copy_Part_From;

   procedure Copy_Part_To (Source : Device_Volume; Target : out Element_Volume)
   is
   begin
      Copy (Box_Of (Target), Part_Like (Source, Target),
            Memcpy_Device_To_Host);
   end Copy_Part_To;

   procedure Copy_Part_From
     (Target, Source : Device_Volume;
      Planes         : Plane_Range;
      Rows           : Row_Range;
      Columns        : Column_Range;
      To_Plane       : Plane_Index'Base;
      To_Row         : Row_Index'Base;
      To_Column      : Column_Index'Base)
   is
      From    : constant Box := Part_Of (Source, Planes, Rows, Columns);
      Offsets : constant Counts :=
        (Plane_Ranges.Offset_Of_Room
           (Target.Form.Planes, To_Plane, From.Lengths (1)),
         Row_Ranges.Offset_Of_Room
           (Target.Form.Rows, To_Row, From.Lengths (2)),
         Column_Ranges.Offset_Of_Room
           (Target.Form.Columns, To_Column, From.Lengths (3)));
   begin
      Copy (Part (Whole (Target), Offsets, From.Lengths), From,
            Memcpy_Device_To_Device);
   end Copy_Part_From;

   function Bytes (Item : Device_Volume) return Stddef.Size_T is
     (Stddef.Size_T (Length (Item) * Item.Form.Place.Element_Bytes));

   procedure Copy_From_Async
     (Target : Device_Volume;
      Source : Element_Volume;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Shape (Target, Lengths_Of (Source));
      Runtime_Api.Memcpy_Async (Data (Target), Source'Address, Bytes (Target),
                                Memcpy_Host_To_Device, Stream);
   end Copy_From_Async;

   procedure Copy_To_Async
     (Source : Device_Volume;
      Target : in out Element_Volume;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Shape (Source, Lengths_Of (Target));
      Runtime_Api.Memcpy_Async (Target'Address, Data (Source), Bytes (Source),
                                Memcpy_Device_To_Host, Stream);
   end Copy_To_Async;

   -----------
   -- Views --
   -----------

   function View (Item : Device_Volume'Class) return Volume_Access is
      function With_Bounds is new Kept_Bounds.View (Volume_Access);
   begin
      return With_Bounds (Item.Header, Item.Elements.Data);
   end View;

   function Constant_View (Item : Device_Volume'Class) return Volume_Access is
      function With_Bounds is new Kept_Bounds.View (Volume_Access);
   begin
      return With_Bounds (Item.Header, Item.Elements.Data);
   end Constant_View;

   function Own_View is new View (Read_Write_View);

   function Read_Write (Item : Device_Volume) return Read_Write_View is
     (Own_View (Item));

   function Read_Only (Item : Device_Volume) return Read_Only_View is
     (Read_Only_View (Own_View (Item)));

   ---------------
   -- Ownership --
   ---------------

   function Flattened (Item : Device_Volume) return Flat.Device_Slice is
   begin
      return Item.Elements.Sliced (0, Length (Item) - 1);
   end Flattened;

   procedure Swap_With (Left, Right : in out Device_Volume) is
      Of_Left : constant Shape := Left.Form;
   begin
      Left.Elements.Swap_With (Right.Elements);
      Kept_Bounds.Swap (Left.Header, Right.Header);
      Left.Form := Right.Form;
      Right.Form := Of_Left;
   end Swap_With;

   procedure Free (Item : in out Device_Volume) is
   begin
      Item.Form := (others => <>);
      Item.Header.Free;
      Item.Elements.Free;
   end Free;

end CUDA.Device_Volumes;
