with CUDA.Native_Byte_Order;
with CUDA.Runtime_Api;
with CUDA.Stddef;

package body CUDA.Device_Matrices is
   use Boxes, Driver_Types;

   pragma Compile_Time_Error
     (Element_Matrix'Component_Size /= Flat_Array'Component_Size,
      "a device matrix must store its components as a plain array does. "
      & "Put the clause on the type of the elements");

   package Unused_Order is new Native_Byte_Order
     (Element_Matrix'Scalar_Storage_Order);

   --  CUDA writes to an out parameter, through its address.
   pragma Warnings (Off, "*is read but never assigned*");

   procedure Keep_Bounds is new Kept_Bounds.Keep
     (Element_Matrix, Read_Write_View);

   function Lengths_Of (Item : Element_Matrix) return Counts is
     (Item'Length (1), Item'Length (2), 1);

   function Box_Of (Item : Element_Matrix) return Box;
   --  GNAT is asked where the elements lie, since that depends on the
   --  convention. None of them is read.

   function Box_Of (Item : Element_Matrix) return Box is
      Result : Box :=
        (Start         => Item'Address,
         Element_Bytes => Element_Matrix'Component_Size / System.Storage_Unit,
         Lengths       => Lengths_Of (Item),
         Strides       => (0, 0, 0));

      Row    : constant Row_Index'Base := Item'First (1);
      Column : constant Column_Index'Base := Item'First (2);
   begin
      if Element_Count (Result.Lengths) = 0 then
         return Result;
      end if;
      if Item'Length (1) > 1 then
         Result.Strides (1) := Distance
           (Item'Address, Item (Row_Index'Succ (Row), Column)'Address);
      end if;
      if Item'Length (2) > 1 then
         Result.Strides (2) := Distance
           (Item'Address, Item (Row, Column_Index'Succ (Column))'Address);
      end if;
      return Result;
   end Box_Of;

   ------------------------
   -- Bounds and address --
   ------------------------

   function Rows (Item : Device_Matrix) return Row_Range is
     (Item.Form.Rows.First, Item.Form.Rows.Last);

   function Columns (Item : Device_Matrix) return Column_Range is
     (Item.Form.Columns.First, Item.Form.Columns.Last);

   function Row_Count (Item : Device_Matrix) return Long_Long_Integer is
     (Item.Form.Place.Lengths (1));

   function Column_Count (Item : Device_Matrix) return Long_Long_Integer is
     (Item.Form.Place.Lengths (2));

   function Length (Item : Device_Matrix) return Long_Long_Integer is
     (Item.Elements.Length);

   function Is_Column_Major (Item : Device_Matrix) return Boolean is
     (Is_Column_Major (Item.Form.Place));

   function Data (Item : Device_Matrix) return System.Address is
     (Item.Elements.Data);

   function First_Element (Item : Device_Matrix) return access Element is
   begin
      return Item.Elements.First_Element;
   end First_Element;

   function Whole (Item : Device_Matrix) return Box;

   function Whole (Item : Device_Matrix) return Box is
      Result : Box := Item.Form.Place;
   begin
      Result.Start := Data (Item);
      return Result;
   end Whole;

   function Part_Of
     (Item : Device_Matrix; Rows : Row_Range; Columns : Column_Range)
      return Box
   is (Part
         (Whole (Item),
          Offsets =>
            (Row_Ranges.Offset (Item.Form.Rows, Rows.First, Rows.Last),
             Column_Ranges.Offset
               (Item.Form.Columns, Columns.First, Columns.Last),
             0),
          Lengths =>
            (Row_Ranges.Length ((Rows.First, Rows.Last)),
             Column_Ranges.Length ((Columns.First, Columns.Last)),
             1)));
   --  Raises Constraint_Error if Item does not have it.

   function Part_Like (Item : Device_Matrix; Model : Element_Matrix) return Box
   is (Part_Of (Item,
                Rows    => (Model'First (1), Model'Last (1)),
                Columns => (Model'First (2), Model'Last (2))));

   ------------------------
   -- Making and copying --
   ------------------------

   procedure Check_Shape (Item : Device_Matrix; Other : Counts);

   procedure Check_Shape (Item : Device_Matrix; Other : Counts) is
   begin
      Check_Shapes (Item.Form.Place.Lengths, Other, Rank => 2);
   end Check_Shape;

   procedure Reserve (Item : in out Device_Matrix);
   --  Gives Item, which has only its ranges, the rest.

   procedure Reserve (Item : in out Device_Matrix) is
      --  Model is never read or written, so nothing about it needs a check.
      pragma Suppress (All_Checks);

      Count    : constant Long_Long_Integer := Element_Count
        ((Row_Ranges.Length (Item.Form.Rows),
          Column_Ranges.Length (Item.Form.Columns),
          1));
      Elements : Flat.Device_Array := Flat.Allocate (0, Count - 1);

      Rows    : constant Row_Ranges.Bounds :=
        Row_Ranges.Storable (Item.Form.Rows);
      Columns : constant Column_Ranges.Bounds :=
        Column_Ranges.Storable (Item.Form.Columns);
      Nowhere : constant System.Address := Kept_Bounds.Nowhere;
      Model   : Element_Matrix
        (Rows.First .. Rows.Last, Columns.First .. Columns.Last)
      with Import, Address => Nowhere;
   begin
      Item.Elements.Swap_With (Elements);
      Item.Form.Place := Box_Of (Model);
      Keep_Bounds (Item.Header, Model'Unrestricted_Access,
                   Bits => Element_Matrix'Descriptor_Size);
   end Reserve;

   function Allocate
     (Rows : Row_Range; Columns : Column_Range) return Device_Matrix is
   begin
      return Result : Device_Matrix do
         Result.Form.Rows := Row_Ranges.Checked (Rows.First, Rows.Last);
         Result.Form.Columns :=
           Column_Ranges.Checked (Columns.First, Columns.Last);
         Reserve (Result);
      end return;
   end Allocate;

   function To_Device (Source : Element_Matrix) return Device_Matrix is
   begin
      return Result : constant Device_Matrix :=
        Allocate (Rows    => (Source'First (1), Source'Last (1)),
                  Columns => (Source'First (2), Source'Last (2)))
      do
         Copy_From (Result, Source);
      end return;
   end To_Device;

   function To_Host (Source : Device_Matrix) return Element_Matrix is
      Rows    : constant Row_Ranges.Bounds :=
        Row_Ranges.For_Result (Source.Form.Rows);
      Columns : constant Column_Ranges.Bounds :=
        Column_Ranges.For_Result (Source.Form.Columns);
   begin
      return Result : Element_Matrix
        (Rows.First .. Rows.Last, Columns.First .. Columns.Last)
      do
         Copy_To (Source, Result);
      end return;
   end To_Host;

   procedure Copy_From (Target : Device_Matrix; Source : Element_Matrix) is
   begin
      Check_Shape (Target, Lengths_Of (Source));
      Copy (Whole (Target), Box_Of (Source), Memcpy_Host_To_Device);
   end Copy_From;

   procedure Copy_From (Target, Source : Device_Matrix) is
   begin
      Check_Shape (Target, Source.Form.Place.Lengths);
      Copy (Whole (Target), Whole (Source), Memcpy_Device_To_Device);
   end Copy_From;

   procedure Copy_To (Source : Device_Matrix; Target : out Element_Matrix) is
   begin
      Check_Shape (Source, Lengths_Of (Target));
      Copy (Box_Of (Target), Whole (Source), Memcpy_Device_To_Host);
   end Copy_To;

   procedure Fill_With (Target : Device_Matrix; Value : Element) is
   begin
      Target.Elements.Fill_With (Value);
   end Fill_With;

   function Get_Element
     (Source : Device_Matrix; Row : Row_Index; Column : Column_Index)
      return Element
   is
      One : Element_Matrix (Row .. Row, Column .. Column);
   begin
      Copy_Part_To (Source, One);
      return One (Row, Column);
   end Get_Element;

   procedure Set_Element
     (Target : Device_Matrix;
      Row    : Row_Index;
      Column : Column_Index;
      Value  : Element)
   is
      One : constant Element_Matrix (Row .. Row, Column .. Column) :=
        (others => (others => Value));
   begin
      Copy_Part_From (Target, One);
   end Set_Element;

   procedure Copy_Part_From (Target : Device_Matrix; Source : Element_Matrix)
   is
   begin
      Copy (Part_Like (Target, Source), Box_Of (Source),
            Memcpy_Host_To_Device);
   end Copy_Part_From;

   procedure Copy_Part_To (Source : Device_Matrix; Target : out Element_Matrix)
   is
   begin
      Copy (Box_Of (Target), Part_Like (Source, Target),
            Memcpy_Device_To_Host);
   end Copy_Part_To;

   procedure Copy_Part_From
     (Target, Source : Device_Matrix;
      Rows           : Row_Range;
      Columns        : Column_Range;
      To_Row         : Row_Index'Base;
      To_Column      : Column_Index'Base)
   is
      From    : constant Box := Part_Of (Source, Rows, Columns);
      Offsets : constant Counts :=
        (Row_Ranges.Offset_Of_Room
           (Target.Form.Rows, To_Row, From.Lengths (1)),
         Column_Ranges.Offset_Of_Room
           (Target.Form.Columns, To_Column, From.Lengths (2)),
         0);
   begin
      Copy (Part (Whole (Target), Offsets, From.Lengths), From,
            Memcpy_Device_To_Device);
   end Copy_Part_From;

   function Bytes (Item : Device_Matrix) return Stddef.Size_T is
     (Stddef.Size_T (Length (Item) * Item.Form.Place.Element_Bytes));

   procedure Copy_From_Async
     (Target : Device_Matrix;
      Source : Element_Matrix;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Shape (Target, Lengths_Of (Source));
      Runtime_Api.Memcpy_Async (Data (Target), Source'Address, Bytes (Target),
                                Memcpy_Host_To_Device, Stream);
   end Copy_From_Async;

   procedure Copy_To_Async
     (Source : Device_Matrix;
      Target : in out Element_Matrix;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Shape (Source, Lengths_Of (Target));
      Runtime_Api.Memcpy_Async (Target'Address, Data (Source), Bytes (Source),
                                Memcpy_Device_To_Host, Stream);
   end Copy_To_Async;

   -----------
   -- Views --
   -----------

   function View (Item : Device_Matrix'Class) return Matrix_Access is
      function With_Bounds is new Kept_Bounds.View (Matrix_Access);
   begin
      return With_Bounds (Item.Header, Item.Elements.Data);
   end View;

   function Constant_View (Item : Device_Matrix'Class) return Matrix_Access is
      function With_Bounds is new Kept_Bounds.View (Matrix_Access);
   begin
      return With_Bounds (Item.Header, Item.Elements.Data);
   end Constant_View;

   function Own_View is new View (Read_Write_View);

   function Read_Write (Item : Device_Matrix) return Read_Write_View is
     (Own_View (Item));

   function Read_Only (Item : Device_Matrix) return Read_Only_View is
     (Read_Only_View (Own_View (Item)));

   ---------------
   -- Ownership --
   ---------------

   function Flattened (Item : Device_Matrix) return Flat.Device_Slice is
   begin
      return Item.Elements.Sliced (0, Length (Item) - 1);
   end Flattened;

   procedure Swap_With (Left, Right : in out Device_Matrix) is
      Of_Left : constant Shape := Left.Form;
   begin
      Left.Elements.Swap_With (Right.Elements);
      Kept_Bounds.Swap (Left.Header, Right.Header);
      Left.Form := Right.Form;
      Right.Form := Of_Left;
   end Swap_With;

   procedure Free (Item : in out Device_Matrix) is
   begin
      Item.Form := (others => <>);
      Item.Header.Free;
      Item.Elements.Free;
   end Free;

end CUDA.Device_Matrices;
