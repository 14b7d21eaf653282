with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings; use Interfaces.C.Strings;
with System;
with sqlite3_h; use sqlite3_h;

procedure Main is
   function Add_Row
     (Sum : System.Address; Count : int; Values, Names : System.Address)
      return int
   with Convention => C;

   function Add_Row
     (Sum : System.Address; Count : int; Values, Names : System.Address)
      return int
   is
      Total : Integer with Import, Address => Sum;
      First : chars_ptr with Import, Address => Values;
   begin
      Total := Total + Integer'Value (Value (First));
      return 0;
   end Add_Row;

   Query : constant chars_ptr := New_String ("select 6 * 7 union select 1");

   Database : access sqlite3 with Volatile;
   Total    : Integer := 0 with Volatile;
   Status   : int;
begin
   Status := sqlite3_open (New_String (":memory:"), Database'Address);
   pragma Assert (Status = SQLITE_OK);

   Status :=
     sqlite3_exec
       (Database, Query, Add_Row'Access, Total'Address, System.Null_Address);
   pragma Assert (Status = SQLITE_OK);
   pragma Assert (Total = 43);
end Main;
