with Ada.Containers.Indefinite_Ordered_Maps;
with Ada.Unchecked_Conversion;
with Ada.Unchecked_Deallocation;
with CUDA.Copying;
with CUDA.Device_Resets;
with CUDA.Driver_Types;
with CUDA.Known_Bounds;
with CUDA.Releasing;
with CUDA.Runtime_Api;
with GNAT.Task_Lock;

package body CUDA.Device_Blocks is
   use type Stddef.Size_T, System.Address, Stored_Bounds;

   package Places_By_Bounds is new Ada.Containers.Indefinite_Ordered_Maps
     (Stored_Bounds, System.Address);

   --  GNAT.Task_Lock guards Owners and Places. Unlike a protected object, it
   --  does not bring tasking into a program that has none.
   type Block_Record is limited record
      Memory : System.Address;
      Made   : Device_Resets.Origin := Device_Resets.Current_Origin;
      Owners : Natural := 1;
      Places : Places_By_Bounds.Map;
   end record;

   function View_Of (Elements, Bounds : System.Address) return Array_Access is
      pragma Compile_Time_Error
        (Array_Access'Size /= 2 * Standard'Address_Size,
         "a view needs an access type with no Size clause");

      pragma Warnings (Off, "*possible aliasing problem*");
      function To_Access is new Ada.Unchecked_Conversion
        (Fat_Pointer, Array_Access);
      pragma Warnings (On, "*possible aliasing problem*");

      No_View : Array_Access;  --  Its default is null.
      pragma Warnings (Off, No_View);
   begin
      if Bounds = System.Null_Address then
         return No_View;
      end if;
      return To_Access ((Elements, Bounds));
   end View_Of;

   function Allocate
     (Bytes : Stddef.Size_T; Bounds : Stored_Bounds) return Block
   is
      Memory : constant System.Address :=
        Runtime_Api.Malloc (Header_Bytes + Bytes);
   begin
      Copying.Copy (Memory, Bounds'Address, Bounds'Length,
                    Driver_Types.Memcpy_Host_To_Device);
      Known_Bounds.Note (Memory, Bounds);
      return new Block_Record'(Memory => Memory, others => <>);
   exception
      when others =>
         Releasing.Free_Quietly (Memory);
         raise;
   end Allocate;

   function Header (Item : Block) return System.Address is (Item.Memory);

   procedure Check_Not_Ended (Item : Block) is
   begin
      if Item /= No_Block then
         Device_Resets.Check (Item.Made, "array");
      end if;
   end Check_Not_Ended;

   function Shared (Item : Block) return Block is
   begin
      if Item /= No_Block then
         GNAT.Task_Lock.Lock;
         Item.Owners := Item.Owners + 1;
         GNAT.Task_Lock.Unlock;
      end if;
      return Item;
   end Shared;

   function Place_Of
     (Item : Block; Bounds : Stored_Bounds) return System.Address
   is
      Place : System.Address;
   begin
      GNAT.Task_Lock.Lock;
      if Item.Places.Contains (Bounds) then
         Place := Item.Places.Element (Bounds);
      else
         Place := Copying.Uploaded_Aside (Bounds'Address, Bounds'Length);
         Known_Bounds.Note (Place, Bounds);
         Item.Places.Insert (Bounds, Place);
      end if;
      GNAT.Task_Lock.Unlock;
      return Place;
   exception
      when others =>
         GNAT.Task_Lock.Unlock;
         raise;
   end Place_Of;

   procedure Release (Item : in out Block; Quietly : Boolean) is
      procedure Deallocate is new Ada.Unchecked_Deallocation
        (Block_Record, Block);

      Released    : Block := Item;
      Owners_Left : Natural;
      Memory      : System.Address;
   begin
      if Released = No_Block then
         return;
      end if;
      Item := No_Block;

      GNAT.Task_Lock.Lock;
      Released.Owners := Released.Owners - 1;
      Owners_Left := Released.Owners;
      GNAT.Task_Lock.Unlock;
      if Owners_Left > 0 then
         return;
      elsif Device_Resets.Has_Ended (Released.Made) then
         Deallocate (Released);  --  Its address may be another array's now.
         return;
      end if;

      for Place of Released.Places loop
         Releasing.Free_Quietly (Place);
      end loop;
      Memory := Released.Memory;
      Deallocate (Released);
      if Quietly then
         Releasing.Free_Quietly (Memory);
      else
         Runtime_Api.Free (Memory);
      end if;
   end Release;

end CUDA.Device_Blocks;
