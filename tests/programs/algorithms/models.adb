with Ada.Unchecked_Deallocation;

package body Models is
   procedure Free is new Ada.Unchecked_Deallocation (Items, Items_Access);

   Guards_After : constant := 20;

   function Random_Items (Length : Natural) return Items_Access is
      Result : constant Items_Access := new Items (1 .. Length);
   begin
      for I in Result'Range loop
         Result (I) := Random (I);
      end loop;
      return Result;
   end Random_Items;

   function Random_Model (Length, Skipped : Natural) return Model is
      Whole : Arrays.Device_Array := Arrays.Allocate (1, Skipped + Length + Guards_After);
   begin
      return Result : Model do
         Result.Skipped := Skipped;
         Result.Host := Random_Items (Length);
         Result.Guards := Random_Items (Skipped + Guards_After);
         Result.Whole.Swap_With (Whole);
         Result.Whole.Copy_Part_From (Result.Guards (1 .. Skipped));
         declare
            Middle : Arrays.Device_Slice := Result.On_Device;
            After  : Arrays.Device_Slice :=
              Result.Whole.Sliced (Skipped + Length + 1, Result.Whole.Last);
         begin
            Middle.Copy_From (Result.Host.all);
            After.Copy_From (Result.Guards (Skipped + 1 .. Result.Guards'Last));
         end;
      end return;
   end Random_Model;

   function On_Host (Item : Model) return Items_Access is (Item.Host);

   function On_Device (Item : Model) return Arrays.Device_Slice is
   begin
      return Item.Whole.Sliced (Item.Skipped + 1, Item.Skipped + Item.Host'Length);
   end On_Device;

   function Agrees (Item : Model) return Boolean is
      Found  : Items_Access := new Items (1 .. Item.Whole.Last);
      Beyond : constant Positive := Item.Skipped + Item.Host'Length + 1;

      function Expected (I : Positive) return Element is
        (if I <= Item.Skipped then Item.Guards (I)
         elsif I < Beyond then Item.Host (I - Item.Skipped)
         else Item.Guards (I - Item.Host'Length));
   begin
      Item.Whole.Copy_To (Found.all);
      return Result : constant Boolean := (for all I in Found'Range => Found (I) = Expected (I)) do
         Free (Found);
      end return;
   end Agrees;

   procedure Rearrange (Item : Model; Order : Orders.Order) is
      Before : Items_Access := new Items'(Item.Host.all);
   begin
      for I in Before'Range loop
         Item.Host (I) := Before (Order (I));
      end loop;
      Free (Before);
   end Rearrange;

   overriding procedure Finalize (Item : in out Model) is
   begin
      Free (Item.Host);
      Free (Item.Guards);
   end Finalize;
end Models;
