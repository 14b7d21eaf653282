--  Prints answers for `bindgen verify`, in the words of verify/answers.py.

with Interfaces;
with System.Aux_DEC;

package Bindgen_Answers is

   subtype Class is System.Aux_DEC.Type_Class;
   subtype Big is Interfaces.Integer_128;
   subtype Natural_Big is Interfaces.Unsigned_128;

   type Storage is array (0 .. 2**16 - 1) of Interfaces.Unsigned_8
   with Alignment => 4096;
   Pattern, Ones : Storage;
   --  Records are laid over these, to read their fields. They hold the same
   --  bytes as in probe.h.

   --  Each procedure prints one line: the question's number, and its answer.

   procedure Number (Question : Natural; Value : Big);

   procedure Huge (Question : Natural; Value : Natural_Big);
   --  For a number above Big'Last.

   procedure Real (Question : Natural; Value : Long_Float);

   procedure Rest (Question : Natural; Value : Long_Long_Float);
   --  Prints what a Long_Float loses of the value.

   procedure Bytes (Question : Natural; Value : String);

   procedure Pointer (Question : Natural; Place : System.Address);
   --  Prints the pointer that lies at Place, whatever its type.

   procedure Shape (Question : Natural; Kind : Class; First, Bits : Big);
   --  First is the type's lowest value, or zero. With Bits below zero, only
   --  the kind is printed.

end Bindgen_Answers;
