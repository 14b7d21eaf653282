--  Writes the log of real calls for `bindgen verify`, through calls.c.

with Ada.Exceptions;
with System.Storage_Elements;

package Bindgen_Calls is

   function Sample
     (Address : System.Storage_Elements.Integer_Address) return System.Address
   is (System.Storage_Elements.To_Address (Address));

   function Starts (Run : Integer) return Boolean;
   --  False if an earlier process has made that run.

   procedure Got (Label : Integer; Place : System.Address; Bits : Long_Integer);
   --  Notes an output or a result.

   procedure Raised (Error : Ada.Exceptions.Exception_Occurrence);

   procedure Ends
   with Import, Convention => C, External_Name => "bindgen_ends";

end Bindgen_Calls;
