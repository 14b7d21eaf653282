with CUDA.Device;

package body Kernels is
   Kept : Vector_Access;

   procedure Measure (Items : Vector_Access; Found : Findings_Access) is
      procedure Add (Index : Integer) is
      begin
         Found.Sum := Found.Sum + Items (Index);
      end Add;
   begin
      Found.Is_Null := Items = null;
      if Items /= null then
         Found.First := Items'First;
         Found.Last := Items'Last;
         Found.Sum := 0;
         for Index in Items'Range loop
            Add (Index);
         end loop;
      end if;
   end Measure;

   procedure Measure_Both (Short : Short_Vector_Access; Found : Findings_Access; Long : Long_Vector_Access) is
   begin
      Found.First := Integer (Short'First);
      Found.Last := Integer (Long'Last - 2**40);
      Found.Sum := Short (Short'Last) + Long (Long'First);
   end Measure_Both;

   procedure Measure_Matrix (Items : Matrix_Access; Found : Findings_Access) is
   begin
      Found.First := Integer (Items'First (1));
      Found.Last := Integer (Items'Last (2));
      for Item of Items.all loop
         Found.Sum := Found.Sum + Item;
      end loop;
   end Measure_Matrix;

   procedure Count_Rows (Items : Table_Access; Found : Findings_Access) is
   begin
      Found.Sum := Items'Length (1);
   exception
      when Constraint_Error => Found.Sum := -1;
   end Count_Rows;

   procedure Compare (Left, Right : Vector_Access; Found : Findings_Access) is
   begin
      Found.Are_Equal := Left = Right;
   end Compare;

   procedure Keep (Items : Vector_Access; Found : Findings_Access) is
   begin
      Kept := Items;
      Found.Kept := Items;
   end Keep;

   procedure Measure_Kept (Found : Findings_Access) is
   begin
      Measure (Kept, Found);
   end Measure_Kept;

   procedure Sum_In_Shared (Items : Vector_Access; Found : Findings_Access) is
      Copy : Vector (Items'Range) with Import, Address => CUDA.Device.Dynamic_Shared_Address;
   begin
      Copy := Items.all;
      Found.Sum := 0;
      for Item of Copy loop
         Found.Sum := Found.Sum + Item;
      end loop;
   end Sum_In_Shared;
end Kernels;
