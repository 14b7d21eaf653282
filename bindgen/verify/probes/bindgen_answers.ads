--  Prints answers for `bindgen verify`.

with Interfaces;
with System.Aux_DEC;

package Bindgen_Answers is

   subtype Class is System.Aux_DEC.Type_Class;
   subtype Big is Interfaces.Integer_128;
   subtype Natural_Big is Interfaces.Unsigned_128;

   type Storage is array (0 .. 2**16 - 1) of Interfaces.Unsigned_8
   with Alignment => 4096;
   Pattern, Ones : Storage;

   procedure Number (Question : Natural; Value : Big);
   procedure Huge (Question : Natural; Value : Natural_Big);
   procedure Real (Question : Natural; Value : Long_Float);
   procedure Rest (Question : Natural; Value : Long_Long_Float);
   procedure Bytes (Question : Natural; Value : String);
   procedure Pointer (Question : Natural; Place : System.Address);
   procedure Shape (Question : Natural; Kind : Class; First, Bits : Big);
   --  First is the type's lowest value, or zero. With Bits below zero, only
   --  the kind is printed.

end Bindgen_Answers;
