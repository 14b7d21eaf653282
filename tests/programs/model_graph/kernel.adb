package body Kernel is
   procedure Count_Slowly (Items : On_Device) is
      Steps : Natural := 0 with Volatile;
   begin
      while Steps < 1_000_000 loop
         Steps := Steps + 1;
      end loop;
      Items (0) := Items (0) + 1;
   end Count_Slowly;
end Kernel;
