with CUDA.Device; use CUDA.Device;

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

end Lookups;
