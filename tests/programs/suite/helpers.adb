package body Helpers is

   function Cross (A, B : Point) return Point is
     (A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X);

   function Grown (Seed : Integer) return Large is
      Result : Large;
   begin
      Result.Tag := Character'Val (Seed mod 256);
      for K in Eight'Range loop
         Result.Items (K) := Long_Long_Integer (Seed) * 2**(3 * K);
      end loop;
      Result.Where := Cross ((Float (Seed), 1.0, 2.0), (3.0, 4.0, 5.0));
      return Result;
   end Grown;

   function Ackermann (M, N : Natural) return Natural is
     (if M = 0 then N + 1
      elsif N = 0 then Ackermann (M - 1, 1)
      else Ackermann (M - 1, Ackermann (M, N - 1)));

   procedure Sort (Items : in out List) is
      Held : Element;
      Gap  : Positive;
   begin
      for Next in Items'Range loop
         Held := Items (Next);
         Gap := Next;
         while Gap > Items'First and then Held < Items (Gap - 1) loop
            Gap := Gap - 1;
         end loop;
         Items (Gap + 1 .. Next) := Items (Gap .. Next - 1);
         Items (Gap) := Held;
      end loop;
   end Sort;

end Helpers;
