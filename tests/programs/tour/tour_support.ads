with System;

package Tour_Support is
   procedure Wait_For_Gate (Place : System.Address) with Convention => C;
   --  Waits until the Integer there is not zero, and then sets it to 2.

   Store_Seven : constant String :=
     ".version 7.0" & ASCII.LF
     & ".target sm_75" & ASCII.LF
     & ".address_size 64" & ASCII.LF
     & ".visible .entry store_seven(.param .u64 p) {"
     & " .reg .u64 a;"
     & " ld.param.u64 a, [p];"
     & " st.u32 [a], 7;"
     & " }";
end Tour_Support;
