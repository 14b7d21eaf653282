with Tuning;

package body Own is
   procedure Read_Offset (Into : Cell) is
   begin
      Into.all := Tuning.Offset.Data;
   end Read_Offset;
end Own;
