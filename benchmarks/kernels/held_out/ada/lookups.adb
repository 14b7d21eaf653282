with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;

package body Lookups is

   function Index_Of (Key : Integer; Within : Integers) return Natural is
      Low  : Integer := Within'First;
      High : Integer := Within'Last;
   begin
      while Low <= High loop
         declare
            Middle : constant Integer := Low + (High - Low) / 2;
         begin
            if Within (Middle) = Key then
               return Middle;
            elsif Within (Middle) < Key then
               Low := Middle + 1;
            else
               High := Middle - 1;
            end if;
         end;
      end loop;
      return 0;
   end Index_Of;

   procedure Search (Keys, Wanted, Found : Integers_Access) is
      I : constant Positive := Global_Index + 1;
   begin
      if I in Wanted'Range then
         Found (I) := Index_Of (Wanted (I), Within => Keys.all);
      end if;
   end Search;

   procedure Bitonic_Sort (Keys, Sorted : Key_Table_Access) is
      Stages : constant := 10;
      Half   : constant := Row_Length / 2;

      type Slot is mod Row_Length;
      type Row_Keys is array (Slot) of Integer;
      package Work is new CUDA.Shared_Memory (Row_Keys);

      Row   : constant Positive := Natural (Block_Idx.X) + 1;
      Own   : constant Slot := Slot (Thread_Idx.X);
      Other : constant Slot := Own + Half;

      function Column (Place : Slot) return Positive is (Natural (Place) + 1);

      procedure Order (Left, Right : in out Integer; Ascending : Boolean) is
         Former_Left : constant Integer := Left;
      begin
         if (Left > Right) = Ascending then
            Left := Right;
            Right := Former_Left;
         end if;
      end Order;
   begin
      Work.Data (Own) := Keys (Row, Column (Own));
      Work.Data (Other) := Keys (Row, Column (Other));
      Sync_Threads;
      for Stage in 1 .. Stages loop
         for Step in reverse 0 .. Stage - 1 loop
            declare
               Stride : constant Slot := 2**Step;
               Low    : constant Slot := 2 * Own - (Own and (Stride - 1));
            begin
               Order (Work.Data (Low), Work.Data (Low + Stride),
                      Ascending => (Low and 2**Stage) = 0);
            end;
            Sync_Threads;
         end loop;
      end loop;
      Sorted (Row, Column (Own)) := Work.Data (Own);
      Sorted (Row, Column (Other)) := Work.Data (Other);
   end Bitonic_Sort;

end Lookups;
