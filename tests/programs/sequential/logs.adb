package body Logs is
   procedure Note (Into : Log_Access; Text : String) is
      Last : constant Positive := Into.Length + Text'Length + 1;
   begin
      Into.Text (Into.Length + 1 .. Last - 1) := Text;
      Into.Text (Last) := '|';
      Into.Length := Last;
   end Note;
end Logs;
