with Ada.Text_IO;
with Ada.Unchecked_Conversion;
with System.Storage_Elements;

package body Bindgen_Answers is
   use Interfaces;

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

   procedure Scaled (Question : Natural; Significand, Power : Big) is
   begin
      Put (Question, Significand'Image & " * 2 **" & (if Power < 0 then " " else "") & Power'Image);
   end Scaled;

   procedure Text (Question : Natural; Value : String) is
   begin
      Ada.Text_IO.Put (Question'Image);
      for Item of Value loop
         Ada.Text_IO.Put (Natural'Image (Character'Pos (Item)));
      end loop;
      Ada.Text_IO.New_Line;
   end Text;

   procedure Bytes (Question : Natural; Place : System.Address; Bits : Big) is
      Value : constant String (1 .. Natural (Bits / 8)) with Import, Address => Place;
   begin
      Text (Question, Value);
   end Bytes;

   procedure Pointed_To
     (Question : Natural; Place : System.Address; Offset, Size : Natural)
   is
      use System.Storage_Elements;
      use type System.Address;
      Target : constant System.Address with Import, Address => Place + Storage_Offset (Offset);
   begin
      if Target = System.Null_Address then
         Put (Question, "null");
      else
         Bytes (Question, Target, 8 * Big (Size));
      end if;
   end Pointed_To;

   procedure Pointer (Question : Natural; Place : System.Address) is
      Value : constant Interfaces.Unsigned_64 with Import, Address => Place;
   begin
      Put (Question, Value'Image);
   end Pointer;

begin
   for Index in Storage'Range loop
      Pattern (Index) := Interfaces.Unsigned_8 (16#81# + Index * 7 mod 61);
   end loop;
   Ones := (others => 16#FF#);
end Bindgen_Answers;
