package body Array_Results is
   type Vector is array (Integer range <>) of Integer;

   function Ramp (First, Last : Integer) return Vector is
      Result : Vector (First .. Last);
   begin
      for I in Result'Range loop
         Result (I) := 10 * I + Last;
      end loop;
      return Result;
   end Ramp;

   function "+" (Left, Right : Vector) return Vector is
   begin
      return Sum : Vector (Left'Range) do
         for I in Sum'Range loop
            Sum (I) := Left (I) + Right (I - Left'First + Right'First);
         end loop;
      end return;
   end "+";

   function Total (Items : Vector) return Integer is
      Sum : Integer := 0;
   begin
      for Each of Items loop
         Sum := Sum + Each;
      end loop;
      return Sum;
   end Total;

   procedure Describe (Into : Log_Access; Items : Vector) is
   begin
      Note (Into, Items'First'Image & Items'Last'Image & Total (Items)'Image);
   end Describe;

   Of_The_Package : constant Vector := Ramp (-2, 3) + Ramp (1, 6);

   procedure Operators (Into : Log_Access; One : Integer) is
      type Table is array (Long_Integer range <>, Boolean range <>, Character range <>) of Float;

      function Filled (Last : Long_Integer) return Table is
        (2**40 .. Last => (True .. True => ('c' .. 'e' => 0.5)));

      function Doubled (Items : Vector) return Vector is (Items + Items);

      function Passed_On (First : Integer) return Vector is
        (Ramp (First, First + 2) + Doubled (Ramp (7, 9)));

      Early : Vector renames Ramp (3, 5);
      Late  : constant Vector := Passed_On (-One);
      Wide  : constant Table := Filled (2**40 + Long_Integer (One));
   begin
      for Last in -One .. 2 loop
         Describe (Into, Ramp (1, Last) + Doubled (Ramp (Last, 9)));
      end loop;
      Describe (Into, Early);
      Describe (Into, Late);
      Describe (Into, Of_The_Package);
      Note (Into, Wide'Last (1)'Image & Wide'First (2)'Image & Wide'Last (3)'Image);
   end Operators;

   procedure Several_Sources (Into : Log_Access; One : Integer) is
      function Either (Choice : Integer) return Vector is
         Small : constant Vector := Ramp (1, 2);
         Large : constant Vector := Ramp (4, 9);
      begin
         case Choice is
            when 1 => return Small;
            when 2 => return Large (5 .. 7);
            when 3 => return Small + Large;
            when others => return Large + Small;
         end case;
      exception
         when Constraint_Error => return Ramp (0, -1);
      end Either;

      --  Other results come between the making of its own and the return.
      function With_Later_Calls (Last : Integer) return Vector is
      begin
         return Result : Vector := Ramp (2, Last) do
            Result (2) := Total (Ramp (20, 24));
         end return;
      end With_Later_Calls;

      function With_Count (Count : out Natural) return Vector is
      begin
         Count := Ramp (1, 4 * One)'Length;
         return Ramp (6, 8) + Ramp (1, 3);
      end With_Count;

      function Grown (Times : Natural) return Vector is
        (if Times = 0 then Ramp (1, 1) else Grown (Times - 1) & Times);

      Indirect : constant access function (Last : Integer) return Vector := With_Later_Calls'Access;
      Count    : Natural;
   begin
      for Choice in One .. 4 loop
         Describe (Into, Either (Choice));
      end loop;
      Describe (Into, With_Later_Calls (3 * One));
      Describe (Into, Indirect (4 * One));
      Describe (Into, With_Count (Count));
      Describe (Into, Grown (Count));
   end Several_Sources;

   --  Each outlives the next call from the same place.
   procedure Access_Values (Into : Log_Access; One : Integer) is
      type Vector_Access is access Vector;

      function Allocated (Last : Integer) return Vector_Access is
        (if Last = 0 then null else new Vector'(Ramp (1, Last)));

      function Passed_On (Last : Integer) return Vector_Access is (Allocated (Last));
      pragma No_Inline (Allocated, Passed_On);

      Earlier, Latest : Vector_Access;
   begin
      for Last in 0 .. 3 loop
         Earlier := Latest;
         Latest := Passed_On (Last * One);
         if Last > 1 then
            Describe (Into, Earlier.all);
         end if;
      end loop;
   end Access_Values;

   --  Small objects lie in the frame, and large ones above it. The stack could not hold all of those.
   procedure Local_Sizes (Into : Log_Access; One : Integer) is
      Outer : Vector (1 .. 64 * One) := (others => 3);
      Sum   : Integer := 0;
   begin
      for Round in 0 .. 200 loop
         declare
            First  : constant Vector (1 .. 62 + Round mod 5) := (others => Round);
            Second : constant Vector (1 .. 100 * (Round mod 3)) := (others => One);
         begin
            Outer (Round mod 64 + 1) := Total (Second);
            Sum := Sum + Total (First) + Total (Second);
         end;
      end loop;
      Note (Into, Sum'Image & Total (Outer)'Image);
   end Local_Sizes;
end Array_Results;
