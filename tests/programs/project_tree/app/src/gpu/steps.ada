package Steps is
   function Next (Value : Integer) return Integer;
end Steps;

package body Steps is
   function Next (Value : Integer) return Integer is (Value + 1);
end Steps;
