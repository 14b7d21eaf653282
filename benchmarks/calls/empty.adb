package body Empty is
   procedure Kernel is
   begin
      null;
   end Kernel;
end Empty;
