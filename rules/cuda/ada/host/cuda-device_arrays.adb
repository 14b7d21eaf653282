with Ada.Unchecked_Conversion;
with CUDA.Copying;
with CUDA.Runtime_Api;
with CUDA.Stddef;
with System.Address_To_Access_Conversions;
with System.Storage_Elements;

package body CUDA.Device_Arrays is
   use Device_Blocks, Driver_Types, Ranges, Runtime_Api;
   use type Stddef.Size_T, System.Address;
   use type System.Storage_Elements.Storage_Offset;

   pragma Compile_Time_Error
     (Element_Array'Component_Size mod 8 /= 0,
      "a slice of a bit-packed array has no address to copy from");

   package Addresses is new System.Address_To_Access_Conversions (Element);

   --  What a fat pointer designates: the first bound, and then the last.
   subtype Bounds_Bytes is Stored_Bounds
     (1 .. 2 * Index'Object_Size / System.Storage_Unit);

   function Lay_Out (Limits : Bounds) return Bounds_Bytes;
   --  Their size, bias and codes depend on the clauses of Index, so GNAT is
   --  made to write them itself.

   function Lay_Out (Limits : Bounds) return Bounds_Bytes is
      --  Model is never read or written, so nothing about it needs a check.
      pragma Suppress (All_Checks);

      function To_Fat_Pointer is new Ada.Unchecked_Conversion
        (Read_Write_View, Fat_Pointer);

      --  Any address will do that is aligned, and not null.
      Nowhere : constant System.Address :=
        System.Storage_Elements.To_Address (Header_Bytes);
      Stored  : constant Bounds := Storable (Limits);
      Model   : Element_Array (Stored.First .. Stored.Last)
      with Import, Address => Nowhere;

      Pointer : constant Read_Write_View := Model'Unrestricted_Access;
      Place   : constant System.Address := To_Fat_Pointer (Pointer).Limits;
      Written : constant Bounds_Bytes with Import, Address => Place;
   begin
      return Written;
   end Lay_Out;

   ------------------------
   -- Bounds and address --
   ------------------------

   function First (Item : Device_Array) return Index'Base is
     (Item.Held.Limits.First);

   function Last (Item : Device_Array) return Index'Base is
     (Item.Held.Limits.Last);

   function Length (Item : Device_Array) return Long_Long_Integer is
     (Length (Item.Held.Limits));

   function Data (Item : Device_Array) return System.Address is
   begin
      Check_Not_Ended (Item.Held.Block);
      return Item.Held.Elements;
   end Data;

   function First_Element (Item : Device_Array) return access Element is
   begin
      return Addresses.To_Pointer (Data (Item));
   end First_Element;

   function Bytes (Count : Long_Long_Integer) return Stddef.Size_T is
     (Stddef.Size_T
        (Count * (Element_Array'Component_Size / System.Storage_Unit)));
   --  Of so many elements.

   function Bytes (Item : Device_Array) return Stddef.Size_T is
     (Bytes (Length (Item)));

   function Address_After
     (Item : Device_Array'Class; Count : Long_Long_Integer)
      return System.Address
   is (Item.Data + System.Storage_Elements.Storage_Offset (Bytes (Count)));

   function Start_Of_Part
     (Item : Device_Array'Class; First, Last : Index'Base)
      return System.Address
   is (Address_After (Item, Offset (Item.Held.Limits, First, Last)));
   --  Raises Constraint_Error unless the part is null, or within Item.

   ------------------------
   -- Making and copying --
   ------------------------

   procedure Check_Length (Item : Device_Array; Other : Long_Long_Integer);
   --  Raises Constraint_Error unless Item has so many elements.

   procedure Check_Length (Item : Device_Array; Other : Long_Long_Integer) is
   begin
      if Length (Item) /= Other then
         raise Constraint_Error with
           "the device array has" & Long_Long_Integer'Image (Length (Item))
           & " elements, and the other side" & Long_Long_Integer'Image (Other);
      end if;
   end Check_Length;

   function New_Contents (First, Last : Index'Base) return Contents;

   function New_Contents (First, Last : Index'Base) return Contents is
      Limits : constant Bounds := Checked (First, Last);
      Memory : constant Block :=
        Device_Blocks.Allocate (Bytes (Length (Limits)), Lay_Out (Limits));
   begin
      return (Block    => Memory,
              Elements => Header (Memory) + Header_Bytes,
              Limits   => Limits,
              Header   => Header (Memory));
   end New_Contents;

   function Allocate (First : Index; Last : Index'Base) return Device_Array is
   begin
      return Result : Device_Array do
         Result.Held := New_Contents (First, Last);
      end return;
   end Allocate;

   function To_Device (Source : Element_Array) return Device_Array is
   begin
      return Result : Device_Array do
         Result.Held := New_Contents (Source'First, Source'Last);
         Copy_From (Result, Source);
      end return;
   end To_Device;

   function To_Host (Source : Device_Array) return Element_Array is
      Limits : constant Bounds := For_Result (Source.Held.Limits);
   begin
      return Result : Element_Array (Limits.First .. Limits.Last) do
         Copy_To (Source, Result);
      end return;
   end To_Host;

   procedure Copy_From (Target : in out Device_Array; Source : Element_Array)
   is
   begin
      Check_Length (Target, Source'Length);
      Copying.Copy (Data (Target), Source'Address, Bytes (Target),
                    Memcpy_Host_To_Device);
   end Copy_From;

   procedure Copy_From (Target : in out Device_Array; Source : Device_Array) is
   begin
      Check_Length (Target, Length (Source));
      Copying.Move (Data (Target), Data (Source), Bytes (Target));
   end Copy_From;

   procedure Copy_To (Source : Device_Array; Target : out Element_Array) is
   begin
      Check_Length (Source, Target'Length);
      Copying.Copy (Target'Address, Data (Source), Bytes (Source),
                    Memcpy_Device_To_Host);
   end Copy_To;

   --  A single element passes through an array of one in these three, since a
   --  component may be stored otherwise than an object of its type. GNAT 12
   --  forgets a component's bias in an aggregate, so it is assigned.

   procedure Fill_With (Target : Device_Array'Class; Value : Element) is
   begin
      if Target.Length > 0 then
         declare
            Only : constant Index := Target.Held.Limits.First;
            One  : Element_Array (Only .. Only);
         begin
            One (Only) := Value;
            Copying.Repeat (Target.Data, One'Address, Bytes (1),
                            Count => Stddef.Size_T (Target.Length));
         end;
      end if;
   end Fill_With;

   function Get_Element
     (Source : Device_Array'Class; At_Index : Index) return Element
   is
      One : Element_Array (At_Index .. At_Index);
   begin
      Copy_Part_To (Source, One);
      return One (At_Index);
   end Get_Element;

   procedure Set_Element
     (Target : Device_Array'Class; At_Index : Index; Value : Element)
   is
      One : Element_Array (At_Index .. At_Index);
   begin
      One (At_Index) := Value;
      Copy_Part_From (Target, One);
   end Set_Element;

   procedure Copy_Part_From
     (Target : Device_Array'Class; Source : Element_Array) is
   begin
      Copying.Copy (Start_Of_Part (Target, Source'First, Source'Last),
                    Source'Address, Bytes (Source'Length),
                    Memcpy_Host_To_Device);
   end Copy_Part_From;

   procedure Copy_Part_To
     (Source : Device_Array'Class; Target : out Element_Array) is
   begin
      Copying.Copy (Target'Address,
                    Start_Of_Part (Source, Target'First, Target'Last),
                    Bytes (Target'Length), Memcpy_Device_To_Host);
   end Copy_Part_To;

   procedure Copy_Part_From
     (Target, Source : Device_Array'Class;
      First, Last    : Index'Base;
      To             : Index'Base)
   is
      From   : constant System.Address := Start_Of_Part (Source, First, Last);
      Count  : constant Long_Long_Integer := Length (Bounds'(First, Last));
      Before : constant Long_Long_Integer :=
        Offset_Of_Room (Target.Held.Limits, To, Count);
   begin
      Copying.Move (Address_After (Target, Before), From, Bytes (Count));
   end Copy_Part_From;

   procedure Copy_From_Async
     (Target : in out Device_Array;
      Source : Element_Array;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Length (Target, Source'Length);
      Memcpy_Async (Data (Target), Source'Address, Bytes (Target),
                    Memcpy_Host_To_Device, Stream);
   end Copy_From_Async;

   procedure Copy_To_Async
     (Source : Device_Array;
      Target : in out Element_Array;
      Stream : Driver_Types.Stream_T) is
   begin
      Check_Length (Source, Target'Length);
      Memcpy_Async (Target'Address, Data (Source), Bytes (Source),
                    Memcpy_Device_To_Host, Stream);
   end Copy_To_Async;

   -----------
   -- Views --
   -----------

   function Shared_Part
     (Item : Device_Array'Class; First, Last : Index'Base) return Contents;
   --  For a new owner of Item's memory.

   function Shared_Part
     (Item : Device_Array'Class; First, Last : Index'Base) return Contents
   is
      Limits   : constant Bounds := (First, Last);
      Elements : constant System.Address := Start_Of_Part (Item, First, Last);
      Is_Whole : constant Boolean := Limits = Item.Held.Limits;
   begin
      return (Block    => Shared (Item.Held.Block),
              Elements => Elements,
              Limits   => Limits,
              Header   =>
                (if Is_Whole then Item.Held.Header else System.Null_Address));
   end Shared_Part;

   function Header_For_View (Held : Contents) return System.Address is
     (if Held.Block = No_Block or Held.Header /= System.Null_Address
      then Held.Header
      else Place_Of (Held.Block, Lay_Out (Held.Limits)));
   --  Where a kernel finds the bounds. It is null if there is no memory.

   function View (Item : Device_Array'Class) return Array_Access is
      function To_View is new View_Of (Array_Access);

      Elements : constant System.Address := Item.Data;
   begin
      return To_View (Elements, Header_For_View (Item.Held));
   end View;

   function Own_View is new View (Read_Write_View);

   function Constant_View (Item : Device_Array'Class) return Array_Access is
      function To_View is new View_Of (Array_Access);

      Elements : constant System.Address := Item.Data;
   begin
      return To_View (Elements, Header_For_View (Item.Held));
   end Constant_View;

   function Read_Write (Item : Device_Array'Class) return Read_Write_View is
     (Own_View (Item));

   function Read_Only (Item : Device_Array'Class) return Read_Only_View is
     (Read_Only_View (Own_View (Item)));

   function Read_Write
     (Item : Device_Array'Class; First, Last : Index'Base)
      return Read_Write_View
   is
      --  For a call of Sliced, whose result is limited and class-wide, GNAT
      --  would bring tasking into every program that has an instance.
      Part : Device_Array;
   begin
      Part.Held := Shared_Part (Item, First, Last);
      return Own_View (Part);
   end Read_Write;

   function Read_Only
     (Item : Device_Array'Class; First, Last : Index'Base)
      return Read_Only_View
   is (Read_Only_View (Read_Write (Item, First, Last)));

   ---------------
   -- Ownership --
   ---------------

   function Sliced
     (Item : Device_Array'Class; First, Last : Index'Base) return Device_Slice
   is
   begin
      return Result : Device_Array do
         Result.Held := Shared_Part (Item, First, Last);
      end return;
   end Sliced;

   procedure Swap_With (Left, Right : in out Device_Array'Class) is
      Of_Left : constant Contents := Left.Held;
   begin
      Left.Held := Right.Held;
      Right.Held := Of_Left;
   end Swap_With;

   procedure Let_Go (Item : in out Device_Array; Quietly : Boolean);

   procedure Let_Go (Item : in out Device_Array; Quietly : Boolean) is
      Memory : Block := Item.Held.Block;
   begin
      Item.Held := (others => <>);
      Release (Memory, Quietly);
   end Let_Go;

   procedure Free (Item : in out Device_Array) is
   begin
      Let_Go (Item, Quietly => False);
   end Free;

   overriding procedure Finalize (Item : in out Device_Array) is
   begin
      Let_Go (Item, Quietly => True);
   end Finalize;

end CUDA.Device_Arrays;
