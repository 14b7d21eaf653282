--  The same numbers in every run, and on every GNAT.

with Interfaces; use Interfaces;

package Random_Bits is
   function Next (Width : Natural) return Unsigned_128;
   --  A number below 2**Width.

   function Below (Limit : Positive) return Natural;
end Random_Bits;
