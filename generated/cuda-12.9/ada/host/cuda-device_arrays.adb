with Ada.Unchecked_Conversion;
with CUDA.Releasing;
with CUDA.Runtime_Api;
with CUDA.Stddef;
with System.Address_To_Access_Conversions;
with System.Storage_Elements;

package body CUDA.Device_Arrays is
   use Driver_Types, Runtime_Api;
   use type Stddef.Size_T, System.Address;

   pragma Compile_Time_Error
     (Element_Array'Component_Size mod 8 /= 0,
      "a slice of a bit-packed array has no address to copy from");

   package Addresses is new System.Address_To_Access_Conversions (Element);

   function First (Item : Device_Array) return Index'Base is
     (Item.Limits.First);

   function Last (Item : Device_Array) return Index'Base is (Item.Limits.Last);

   function Length (Item : Device_Array) return Long_Long_Integer is
     (if Last (Item) < First (Item) then 0
      else Index'Pos (Last (Item)) - Index'Pos (First (Item)) + 1);

   function Data (Item : Device_Array) return System.Address is
     (if Item.Memory = System.Null_Address then Item.Memory
      else System.Storage_Elements."+" (Item.Memory, Header_Bytes));

   function Bytes (Item : Device_Array) return Stddef.Size_T is
     (Stddef.Size_T
        (Length (Item) * Long_Long_Integer (Element_Array'Component_Size / 8)));

   procedure Check_Length (Item : Device_Array; Other : Long_Long_Integer);

   procedure Check_Length (Item : Device_Array; Other : Long_Long_Integer) is
   begin
      if Length (Item) /= Other then
         raise Constraint_Error with
           "the device array has" & Long_Long_Integer'Image (Length (Item))
           & " elements, and the other side" & Long_Long_Integer'Image (Other);
      end if;
   end Check_Length;

   procedure Reserve (Item : in out Device_Array; First, Last : Index'Base);

   procedure Reserve (Item : in out Device_Array; First, Last : Index'Base) is
   begin
      if First <= Last and then Last > Index'Last then
         raise Constraint_Error with "the last index is outside its subtype";
      end if;
      Item.Limits := (First, Last);
      Item.Memory := Malloc (Header_Bytes + Bytes (Item));
      Memcpy (Item.Memory, Item.Limits'Address, Bounds'Object_Size / 8,
              Memcpy_Host_To_Device);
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
   begin
      return Result : Element_Array (First (Source) .. Last (Source)) do
         Copy_To (Source, Result);
      end return;
   end To_Host;

   procedure Copy_From (Target : in out Device_Array; Source : Element_Array)
   is
   begin
      Check_Length (Target, Source'Length);
      Memcpy (Data (Target), Source'Address, Bytes (Target),
              Memcpy_Host_To_Device);
   end Copy_From;

   procedure Copy_From (Target : in out Device_Array; Source : Device_Array) is
   begin
      Check_Length (Target, Length (Source));
      Memcpy (Data (Target), Data (Source), Bytes (Target),
              Memcpy_Device_To_Device);
   end Copy_From;

   procedure Copy_To (Source : Device_Array; Target : out Element_Array) is
   begin
      Check_Length (Source, Target'Length);
      Memcpy (Target'Address, Data (Source), Bytes (Source),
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
      type Fat_Pointer is record
         Elements, Limits : System.Address;
      end record
      with Convention => C;

      pragma Compile_Time_Error
        (Array_Access'Size /= 2 * Standard'Address_Size,
         "a view needs an access type with no Size clause");

      pragma Warnings (Off, "*possible aliasing problem*");
      function To_Access is new Ada.Unchecked_Conversion
        (Fat_Pointer, Array_Access);
      pragma Warnings (On, "*possible aliasing problem*");
   begin
      return (if Item.Memory = System.Null_Address then null
              else To_Access ((Data (Item), Item.Memory)));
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
      if Item.Memory /= System.Null_Address then
         Releasing.Free_Quietly (Item.Memory);
         Item.Memory := System.Null_Address;
      end if;
   end Finalize;

end CUDA.Device_Arrays;
