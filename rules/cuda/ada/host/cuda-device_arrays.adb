with Ada.Unchecked_Conversion;
with CUDA.Copying;
with CUDA.Known_Bounds;
with CUDA.Releasing;
with CUDA.Runtime_Api;
with CUDA.Stddef;
with System.Address_To_Access_Conversions;
with System.Storage_Elements;

package body CUDA.Device_Arrays is
   use Driver_Types, Runtime_Api;
   use type Stddef.Size_T, System.Address;
   use type System.Storage_Elements.Storage_Offset;

   pragma Compile_Time_Error
     (Element_Array'Component_Size mod 8 /= 0,
      "a slice of a bit-packed array has no address to copy from");

   package Addresses is new System.Address_To_Access_Conversions (Element);

   --  How GNAT represents an access value for an unconstrained array.
   type Fat_Pointer is record
      Elements, Limits : System.Address;
   end record
   with Convention => C;

   --  What Limits designates: the first bound, and then the last.
   subtype Bounds_Bytes is System.Storage_Elements.Storage_Array
     (1 .. 2 * Index'Object_Size / System.Storage_Unit);

   type Layout is record
      Bytes   : Bounds_Bytes;
      Is_Null : Boolean;  --  To code that reads the bounds from those bytes.
   end record;

   function Lay_Out (Limits : Bounds) return Layout;
   --  The bounds as a fat pointer designates them. Their size, bias and codes
   --  depend on the clauses of Index, so GNAT is made to write them itself.

   function Lay_Out (Limits : Bounds) return Layout is
      --  Model is never read or written, so nothing about it needs a check.
      pragma Suppress (All_Checks);

      type Model_Access is access all Element_Array;
      function To_Fat_Pointer is new Ada.Unchecked_Conversion
        (Model_Access, Fat_Pointer);

      --  Any address will do that is aligned, and not null.
      Nowhere : constant System.Address :=
        System.Storage_Elements.To_Address (Header_Bytes);
      Model   : Element_Array (Limits.First .. Limits.Last)
      with Import, Address => Nowhere;

      Pointer : constant Model_Access := Model'Unrestricted_Access;
      Place   : constant System.Address := To_Fat_Pointer (Pointer).Limits;
      Written : constant Bounds_Bytes with Import, Address => Place;
   begin
      return (Bytes => Written, Is_Null => Pointer'Last < Pointer'First);
   end Lay_Out;

   function Null_Range return Bounds is
     (First => Index'Base'Succ (Index'First), Last => Index'First);

   function Storable (Limits : Bounds) return Bounds;
   --  The bounds of a null range may be outside Index, and GNAT cuts them to
   --  its size: in eight bits, 0 .. -1 becomes 0 .. 255. This replaces such a
   --  range by one that stays null, and returns any other as it is.

   function Storable (Limits : Bounds) return Bounds is
   begin
      if Limits.First <= Limits.Last or else Lay_Out (Limits).Is_Null then
         return Limits;
      end if;
      return Null_Range;
   end Storable;

   function First (Item : Device_Array) return Index'Base is
     (Item.Limits.First);

   function Last (Item : Device_Array) return Index'Base is (Item.Limits.Last);

   --  A position in a 64-bit modular type may be beyond Long_Long_Integer.
   function Position (Value : Index'Base) return Long_Long_Long_Integer is
     (Index'Pos (Value));

   function Length (Item : Device_Array) return Long_Long_Integer is
     (if Last (Item) < First (Item) then 0
      else Long_Long_Integer
             (Position (Last (Item)) - Position (First (Item)) + 1));

   function Has_Memory (Item : Device_Array'Class) return Boolean is
     (Item.Memory /= System.Null_Address);

   function Data (Item : Device_Array) return System.Address is
     (if Has_Memory (Item) then Item.Memory + Header_Bytes
      else System.Null_Address);

   function Bytes (Item : Device_Array) return Stddef.Size_T;
   --  Of the elements, without the header.

   function Bytes (Item : Device_Array) return Stddef.Size_T is
      Element_Bytes : constant Long_Long_Integer :=
        Element_Array'Component_Size / System.Storage_Unit;
   begin
      return Stddef.Size_T (Length (Item) * Element_Bytes);
   end Bytes;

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

   procedure Reserve (Item : in out Device_Array; First, Last : Index'Base);
   --  Gives Item, which must have none, its memory and its bounds. The bounds
   --  also go into the header on the device, and to the program's launches.

   procedure Reserve (Item : in out Device_Array; First, Last : Index'Base) is
      Limits : constant Bounds := (First, Last);
      Header : aliased constant Bounds_Bytes :=
        Lay_Out (Storable (Limits)).Bytes;
   begin
      if First <= Last and then Last > Index'Last then
         raise Constraint_Error with "the last index is outside its subtype";
      end if;
      Item.Limits := Limits;
      Item.Memory := Malloc (Header_Bytes + Bytes (Item));
      Copying.Copy (Item.Memory, Header'Address, Header'Length,
                    Memcpy_Host_To_Device);
      Known_Bounds.Note (Item.Memory, Header);
   end Reserve;

   function Allocate (First : Index; Last : Index'Base) return Device_Array is
   begin
      return Result : Device_Array do
         Reserve (Result, First, Last);
      end return;
   end Allocate;

   function To_Device (Source : Element_Array) return Device_Array is
   begin
      return Result : Device_Array do
         Reserve (Result, Source'First, Source'Last);
         Copy_From (Result, Source);
      end return;
   end To_Device;

   function To_Host (Source : Device_Array) return Element_Array is
      --  GNAT 12 takes the default bounds of a 64-bit modular index for those
      --  of an array that is too large.
      Limits : constant Bounds :=
        (if Has_Memory (Source) then Storable (Source.Limits) else Null_Range);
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
      Copying.Copy (Data (Target), Data (Source), Bytes (Target),
                    Memcpy_Device_To_Device);
   end Copy_From;

   procedure Copy_To (Source : Device_Array; Target : out Element_Array) is
   begin
      Check_Length (Source, Target'Length);
      Copying.Copy (Target'Address, Data (Source), Bytes (Source),
                    Memcpy_Device_To_Host);
   end Copy_To;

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

   function First_Element (Item : Device_Array) return access Element is
   begin
      return Addresses.To_Pointer (Data (Item));
   end First_Element;

   function View (Item : Device_Array'Class) return Array_Access is
      pragma Compile_Time_Error
        (Array_Access'Size /= 2 * Standard'Address_Size,
         "a view needs an access type with no Size clause");

      pragma Warnings (Off, "*possible aliasing problem*");
      function To_Access is new Ada.Unchecked_Conversion
        (Fat_Pointer, Array_Access);
      pragma Warnings (On, "*possible aliasing problem*");
   begin
      if not Has_Memory (Item) then
         return null;
      end if;
      return To_Access ((Elements => Data (Item), Limits => Item.Memory));
   end View;

   procedure Free (Item : in out Device_Array) is
      Memory : constant System.Address := Item.Memory;
   begin
      Item.Memory := System.Null_Address;
      Item.Limits := (others => <>);
      Runtime_Api.Free (Memory);
   end Free;

   overriding procedure Finalize (Item : in out Device_Array) is
   begin
      if Has_Memory (Item) then
         Releasing.Free_Quietly (Item.Memory);
         Item.Memory := System.Null_Address;
      end if;
   end Finalize;

end CUDA.Device_Arrays;
