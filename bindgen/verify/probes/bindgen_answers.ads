--  Prints answers for `bindgen verify`, in the words of verify/answers.py.

with Interfaces;
with System;

package Bindgen_Answers is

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

   procedure Scaled (Question : Natural; Significand, Power : Big);

   procedure Text (Question : Natural; Value : String);

   procedure Bytes (Question : Natural; Place : System.Address; Bits : Big);

   procedure Pointed_To
     (Question : Natural; Place : System.Address; Offset, Size : Natural);
   --  Prints the bytes behind the pointer that lies at Place + Offset.

   procedure Pointer (Question : Natural; Place : System.Address);
   --  Prints the pointer that lies at Place, whatever its type.

end Bindgen_Answers;
