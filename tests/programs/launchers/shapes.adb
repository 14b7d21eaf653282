with CUDA.Device; use CUDA.Device;

package body Shapes is
   procedure Number (Into : Counts_Access; Step : Positive; Negate : Boolean) is
   begin
      for I in Into'Range loop
         Into (I) := (if Negate then -1 else 1) * I * Step + Base + Offset.Data;
      end loop;
   end Number;

   procedure Swap (Items : Quads_Access) is
      Item : constant CUDA.Vector_Types.Float4 := Items (Global_Index);
   begin
      Items (Global_Index) := (Item.W, Item.Z, Item.Y, Item.X);
   end Swap;

   procedure Mark (Table : By_Columns_Access) is
   begin
      Table (Table'Last (1), 0) := 1.0;
   end Mark;
begin
   Base := 100;
end Shapes;
