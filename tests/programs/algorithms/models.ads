--  An array on the host, with a copy in a slice on the device. That has a guard on each side,
--  which no algorithm may change.

with CUDA.Device_Arrays;
with Orders;

private with Ada.Finalization;

generic
   type Element is private;
   with function Random (At_Index : Positive) return Element;
   with function "=" (Left, Right : Element) return Boolean is <>;
package Models is
   type Items is array (Positive range <>) of Element;
   type Items_Access is access Items;
   package Arrays is new CUDA.Device_Arrays (Positive, Element, Items);

   type Model is tagged limited private;

   function Random_Model (Length, Skipped : Natural) return Model;

   function On_Host (Item : Model) return Items_Access;  --  From 1.
   function On_Device (Item : Model) return Arrays.Device_Slice;

   function Agrees (Item : Model) return Boolean;
   --  Whether the device has the host's elements, and the guards as they were.

   procedure Rearrange (Item : Model; Order : Orders.Order);
   --  On the host.
private
   type Model is new Ada.Finalization.Limited_Controlled with record
      Skipped      : Natural;
      Host, Guards : Items_Access;
      Whole        : Arrays.Device_Array;
   end record;

   overriding procedure Finalize (Item : in out Model);
end Models;
