package body Basics is
   function Weighted (Value : Integer) return Integer is
      Result : Integer := Value;
   begin
      pragma Assert (Value >= 0, "a negative value");
      Result := @ * $FACTOR;
      return Result;
   end Weighted;
end Basics;
