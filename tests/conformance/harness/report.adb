with CUDA.Device;

package body Report is
   procedure Failed (Descr : String) is
   begin
      Has_Failed := True;
      CUDA.Device.Put_Line (Descr);
   end Failed;

   procedure Result is
   begin
      Has_Finished := True;
   end Result;

   function Ident_Int (X : Integer) return Integer is (X);
   function Ident_Char (X : Character) return Character is (X);
   function Ident_Wide_Char (X : Wide_Character) return Wide_Character is (X);
   function Ident_Bool (X : Boolean) return Boolean is (X);
   function Ident_Str (X : String) return String is (X);
   function Ident_Wide_Str (X : Wide_String) return Wide_String is (X);
   function Equal (X, Y : Integer) return Boolean is (X = Y);
end Report;
