package body Copies is
   procedure Fill_With_Seven (V : Short_Vector_Access) is
   begin
      for I in V'Range loop
         V (I) := 7;
      end loop;
   end Fill_With_Seven;

   procedure Read_Last (V, Seen : Any_Vector_Access) is
   begin
      Seen (0) := V (V'Last);
   end Read_Last;
end Copies;
