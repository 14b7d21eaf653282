--  Stands in for the package Report of ACATS, in a form that a kernel can call.

package Report is
   Has_Failed   : Boolean := False;
   Has_Finished : Boolean := False;

   procedure Test (Name, Descr : String) is null;
   procedure Comment (Descr : String) is null;
   procedure Not_Applicable (Descr : String) is null;
   procedure Special_Action (Descr : String) is null;

   procedure Failed (Descr : String);
   --  Prints the reason.

   procedure Result;
   --  The last call of a test.

   --  Each returns its argument, in a way that hides the value from GNAT.

   function Ident_Int (X : Integer) return Integer with No_Inline;
   function Ident_Char (X : Character) return Character with No_Inline;
   function Ident_Wide_Char (X : Wide_Character) return Wide_Character
   with No_Inline;
   function Ident_Bool (X : Boolean) return Boolean with No_Inline;
   function Ident_Str (X : String) return String with No_Inline;
   function Ident_Wide_Str (X : Wide_String) return Wide_String with No_Inline;

   function Equal (X, Y : Integer) return Boolean with No_Inline;
end Report;
