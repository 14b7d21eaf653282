--  How a test program gives its verdict. Each program links to these two files.

package Expectations is
   procedure Expect (Fact : Boolean; What : String);
   --  Prints What unless Fact holds. It is no assertion, so --no-checks keeps it.

   procedure Conclude (Program : String);
   --  Prints "Program: ok" if every fact held, and else sets a failing exit status.
end Expectations;
