with Ada.Unchecked_Conversion;

package body CUDA.Kept_Bounds is
   use Device_Blocks;

   procedure Keep
     (Item : in out Header; Of_Array : Array_Access; Bits : Natural)
   is
      function To_Fat_Pointer is new Ada.Unchecked_Conversion
        (Array_Access, Fat_Pointer);

      --  Three pairs of 128 bits. More is only padding for the elements.
      Most_Bytes : constant := 96;

      Bytes   : constant Natural := Natural'Min (Bits / 8, Most_Bytes);
      Place   : constant System.Address := To_Fat_Pointer (Of_Array).Limits;
      Written : constant Stored_Bounds
        (1 .. System.Storage_Elements.Storage_Count (Bytes))
      with Import, Address => Place;
   begin
      Item.Block := Allocate (Bytes => 0, Bounds => Written);
   end Keep;

   function View
     (Item : Header; Elements : System.Address) return Array_Access
   is
      function To_View is new View_Of (Array_Access);

      Bounds : constant System.Address :=
        (if Item.Block = No_Block then System.Null_Address
         else Device_Blocks.Header (Item.Block));
   begin
      return To_View (Elements, Bounds);
   end View;

   procedure Swap (Left, Right : in out Header) is
      Of_Left : constant Block := Left.Block;
   begin
      Left.Block := Right.Block;
      Right.Block := Of_Left;
   end Swap;

   procedure Free (Item : in out Header) is
   begin
      Release (Item.Block, Quietly => True);
   end Free;

end CUDA.Kept_Bounds;
