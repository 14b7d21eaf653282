package body Tour_Support is
   procedure Wait_For_Gate (Place : System.Address) is
      Gate : Integer with Import, Volatile, Address => Place;
   begin
      while Gate = 0 loop
         null;
      end loop;
      Gate := 2;
   end Wait_For_Gate;
end Tour_Support;
