with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api;

package body Kernels is
   Elaborated : Integer;

   procedure Add (Sum, Extra : Vector_Access) is
      I : constant Natural := Global_Index;
   begin
      if I in Sum'Range then
         Sum (I) := Sum (I) + Elaborated + Sum'Length + (if Extra = null then 0 else Extra (I));
      end if;
   end Add;

   procedure Add_If_Same (Sum, Other : Vector_Access) is
      I : constant Natural := Global_Index;
   begin
      if Sum = Other and I in Sum'Range then
         Sum (I) := Sum (I) + 1;
      end if;
   end Add_If_Same;

   procedure Number (Table : Matrix_Access) is
   begin
      for Row in Table'Range (1) loop
         for Column in Table'Range (2) loop
            Table (Row, Column) := 10 * Integer (Row) + Integer (Column);
         end loop;
      end loop;
   end Number;

   procedure Reverse_In_Shared (Items : Vector_Access) is
      Copy : Vector (Items'Range) with Import, Address => Dynamic_Shared_Address;
   begin
      if Global_Index = 0 then
         Copy := Items.all;
      end if;
      CUDA.Runtime_Api.Sync_Threads;
      for I in Items'Range loop
         if I mod Global_Size = Global_Index then
            Items (I) := Copy (Items'Last - I);
         end if;
      end loop;
   end Reverse_In_Shared;

   function Sum_Up_To (Last : Natural) return Natural is
     (if Last = 0 then 0 else Last + Sum_Up_To (Last - 1));

   procedure Sum_Up_To_Each (Items : Vector_Access) is
   begin
      Items (Global_Index) := Sum_Up_To (Items (Global_Index));
   end Sum_Up_To_Each;
begin
   Elaborated := 100;
end Kernels;
