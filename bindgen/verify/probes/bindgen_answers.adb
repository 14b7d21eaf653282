with Ada.Text_IO;
with Ada.Unchecked_Conversion;

package body Bindgen_Answers is
   use Interfaces;
   use System.Aux_DEC;

   procedure Put (Question : Natural; Text : String) is
   begin
      Ada.Text_IO.Put_Line (Question'Image & " " & Text);
   end Put;

   procedure Number (Question : Natural; Value : Big) is
   begin
      Put (Question, Value'Image);
   end Number;

   procedure Huge (Question : Natural; Value : Natural_Big) is
   begin
      Put (Question, Value'Image);
   end Huge;

   procedure Real (Question : Natural; Value : Long_Float) is
      function Bits is new Ada.Unchecked_Conversion (Long_Float, Interfaces.Unsigned_64);
      Is_NaN : constant Boolean := Value /= Value;
   begin
      Put (Question, (if Is_NaN then "nan" else "real" & Bits (Value)'Image));
   end Real;

   procedure Rest (Question : Natural; Value : Long_Long_Float) is
   begin
      Real (Question, Long_Float (Value - Long_Long_Float (Long_Float (Value))));
   end Rest;

   procedure Bytes (Question : Natural; Value : String) is
   begin
      Ada.Text_IO.Put (Question'Image);
      for Item of Value loop
         Ada.Text_IO.Put (Natural'Image (Character'Pos (Item)));
      end loop;
      Ada.Text_IO.New_Line;
   end Bytes;

   procedure Pointer (Question : Natural; Place : System.Address) is
      Value : constant Interfaces.Unsigned_64 with Import, Address => Place;
   begin
      Put (Question, Value'Image);
   end Pointer;

   procedure Shape (Question : Natural; Kind : Class; First, Bits : Big) is
      Name : constant String :=
        (case Kind is
            when Type_Class_Enumeration => "enumeration",
            when Type_Class_Integer => (if First < 0 then "signed" else "unsigned"),
            when Type_Class_Floating_Point => "float",
            when Type_Class_Access | Type_Class_Address => "pointer",
            when others => "aggregate");
   begin
      Put (Question, Name & (if Bits < 0 then "" else Big'Image (Bits / 8)));
   end Shape;

begin
   for Index in Storage'Range loop
      Pattern (Index) := Interfaces.Unsigned_8 (16#81# + Index * 7 mod 61);
   end loop;
   Ones := (others => 16#FF#);
end Bindgen_Answers;
