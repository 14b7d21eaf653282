with Ada.Numerics.Elementary_Functions;
with Ada.Numerics.Generic_Elementary_Functions;
with Ada.Unchecked_Conversion;
with Ada.Unchecked_Deallocation;
with CUDA.Device;
with Helpers; use Helpers;

package body Cases is
   use Interfaces;

   package Long_Functions is new Ada.Numerics.Generic_Elementary_Functions
     (Long_Float);

   subtype Long is Long_Long_Integer;
   type Day is (Mon, Tue, Wed, Thu, Fri, Sat, Sun);
   type Word_List is array (Positive range <>) of Word;

   Primes   : constant array (0 .. 7) of Positive := (2, 3, 5, 7, 11, 13, 17, 19);
   Squares  : array (Input) of Natural;
   Hello    : aliased constant String := "hello";
   Greeting : constant access constant String := Hello'Access;

   package Counters is
      type Counter is tagged record
         Start : Integer;
      end record;
      function Next (Item : Counter) return Integer is (Item.Start + 1);

      type Doubler is new Counter with null record;
      overriding function Next (Item : Doubler) return Integer is (Item.Start * 2);
   end Counters;
   use Counters;

   function Bits is new Ada.Unchecked_Conversion (Long_Float, Word);
   function To_Word (Value : Long) return Word is (Word'Mod (Value));

   --  Bits that look random.
   function Scatter (I : Natural) return Word is (Word (I) * 16#9E37_79B9_7F4A_7C15#);

   function Cube_Of (I : Natural) return Word is (Word (I)**3);

   --  One word that depends on each item, so that a case can give many results.
   function Mix (Items : Word_List) return Word is
      Result : Word := 0;
   begin
      for Item of Items loop
         Result := Rotate_Left (Result, 7) * 31 + Item;
      end loop;
      return Result;
   end Mix;

   function Hash (Text : String) return Word is
      Result : Word := Text'Length;
   begin
      for Item of Text loop
         Result := Result * 131 + Character'Pos (Item);
      end loop;
      return Result;
   end Hash;

   function Signed_8 (I : Input) return Word is
      A   : constant Integer_8 := Integer_8 (I mod 23) - 11;
      B   : constant Integer_8 := Integer_8 (I mod 7) - 9;
      Big : constant Integer_8 := Integer_8'Last / 13 * A;
   begin
      return Mix
        ((To_Word (Long (A + B)),
          To_Word (Long (A * B)),
          To_Word (Long (Big / B)),
          To_Word (Long (Big mod B)),
          To_Word (Long (Big rem B)),
          To_Word (Long (abs A)),
          To_Word (Long (-Big)),
          To_Word (Long (A**2)),
          To_Word (Long (Integer_8'Min (A, B)))));
   end Signed_8;

   function Signed_16 (I : Input) return Word is
      A   : constant Integer_16 := Integer_16 (I mod 23) - 11;
      B   : constant Integer_16 := Integer_16 (I mod 7) - 9;
      Big : constant Integer_16 := Integer_16'Last / 13 * A;
   begin
      return Mix
        ((To_Word (Long (A + B)),
          To_Word (Long (A * B)),
          To_Word (Long (Big / B)),
          To_Word (Long (Big mod B)),
          To_Word (Long (Big rem B)),
          To_Word (Long (abs A)),
          To_Word (Long (-Big)),
          To_Word (Long (A**2)),
          To_Word (Long (Integer_16'Min (A, B)))));
   end Signed_16;

   function Signed_32 (I : Input) return Word is
      A   : constant Integer_32 := Integer_32 (I mod 23) - 11;
      B   : constant Integer_32 := Integer_32 (I mod 7) - 9;
      Big : constant Integer_32 := Integer_32'Last / 13 * A;
   begin
      return Mix
        ((To_Word (Long (A + B)),
          To_Word (Long (A * B)),
          To_Word (Long (Big / B)),
          To_Word (Long (Big mod B)),
          To_Word (Long (Big rem B)),
          To_Word (Long (abs A)),
          To_Word (Long (-Big)),
          To_Word (Long (A**2)),
          To_Word (Long (Integer_32'Min (A, B)))));
   end Signed_32;

   function Signed_64 (I : Input) return Word is
      A   : constant Integer_64 := Integer_64 (I mod 23) - 11;
      B   : constant Integer_64 := Integer_64 (I mod 7) - 9;
      Big : constant Integer_64 := Integer_64'Last / 13 * A;
   begin
      return Mix
        ((To_Word (Long (A + B)),
          To_Word (Long (A * B)),
          To_Word (Long (Big / B)),
          To_Word (Long (Big mod B)),
          To_Word (Long (Big rem B)),
          To_Word (Long (abs A)),
          To_Word (Long (-Big)),
          To_Word (Long (A**2)),
          To_Word (Long (Integer_64'Min (A, B)))));
   end Signed_64;

   function Modular_8 (I : Input) return Word is
      A : constant Unsigned_8 := Unsigned_8'Mod (Scatter (I));
      B : constant Unsigned_8 := Unsigned_8'Mod (Scatter (I + 1)) or 1;
   begin
      return Mix
        ((Word (A + B),
          Word (A - B),
          Word (A * B),
          Word (A / B),
          Word (A mod B),
          Word ((not A) xor B),
          Word (A**(I mod 5)),
          Word (Shift_Left (A, I mod 11)),
          Word (Shift_Right (A, I mod 11)),
          Word (Shift_Right_Arithmetic (A, I mod 8)),
          Word (Rotate_Left (A, I mod 8)),
          Boolean'Pos (A < B)));
   end Modular_8;

   function Modular_16 (I : Input) return Word is
      A : constant Unsigned_16 := Unsigned_16'Mod (Scatter (I));
      B : constant Unsigned_16 := Unsigned_16'Mod (Scatter (I + 1)) or 1;
   begin
      return Mix
        ((Word (A + B),
          Word (A - B),
          Word (A * B),
          Word (A / B),
          Word (A mod B),
          Word ((not A) xor B),
          Word (A**(I mod 5)),
          Word (Shift_Left (A, I mod 19)),
          Word (Shift_Right (A, I mod 19)),
          Word (Shift_Right_Arithmetic (A, I mod 16)),
          Word (Rotate_Left (A, I mod 16)),
          Boolean'Pos (A < B)));
   end Modular_16;

   function Modular_32 (I : Input) return Word is
      A : constant Unsigned_32 := Unsigned_32'Mod (Scatter (I));
      B : constant Unsigned_32 := Unsigned_32'Mod (Scatter (I + 1)) or 1;
   begin
      return Mix
        ((Word (A + B),
          Word (A - B),
          Word (A * B),
          Word (A / B),
          Word (A mod B),
          Word ((not A) xor B),
          Word (A**(I mod 5)),
          Word (Shift_Left (A, I mod 35)),
          Word (Shift_Right (A, I mod 35)),
          Word (Shift_Right_Arithmetic (A, I mod 32)),
          Word (Rotate_Left (A, I mod 32)),
          Boolean'Pos (A < B)));
   end Modular_32;

   function Modular_64 (I : Input) return Word is
      A : constant Unsigned_64 := Unsigned_64'Mod (Scatter (I));
      B : constant Unsigned_64 := Unsigned_64'Mod (Scatter (I + 1)) or 1;
   begin
      return Mix
        ((Word (A + B),
          Word (A - B),
          Word (A * B),
          Word (A / B),
          Word (A mod B),
          Word ((not A) xor B),
          Word (A**(I mod 5)),
          Word (Shift_Left (A, I mod 67)),
          Word (Shift_Right (A, I mod 67)),
          Word (Shift_Right_Arithmetic (A, I mod 64)),
          Word (Rotate_Left (A, I mod 64)),
          Boolean'Pos (A < B)));
   end Modular_64;

   function Wide_128 (I : Input) return Word is
      A : constant Integer_128 := Integer_128 (Scatter (I)) * Integer_128 (I - 99);
      B : constant Integer_128 := Integer_128 (I) * 2**40 + 7;
   begin
      return Mix
        ((Word'Mod (A / B),
          Word'Mod (A mod B),
          Word'Mod (A / 2**64),
          Word'Mod (A + B)));
   end Wide_128;

   function Odd_Modulus (I : Input) return Word is
      type Residue is mod 1009;
      A : constant Residue := Residue (I);
   begin
      return Mix ((Word (A * A * A), Word (A - 700), Word (-A), Word (A**I)));
   end Odd_Modulus;

   function Single (I : Input) return Word is
      X : constant Float := Float (I - 250) / 8.0;
      Y : constant Float := Float (I mod 13) + 0.25;
   begin
      return Bits (Long_Float
        (X * Y
         + X / Y
         - abs X
         + Float'Floor (X)
         + 3.0 * Float'Ceiling (X)
         + 5.0 * Float'Rounding (X)
         + 7.0 * Float'Truncation (X)
         + Float'Max (X, Y)
         + Y**(I mod 4)
         + Y**(-(I mod 3))
         + Float'Copy_Sign (Y, X)
         + Float'Remainder (X, Y)
         + Float'Scaling (Y, I mod 5)
         + Float (Float'Exponent (Y))));
   end Single;

   function Double (I : Input) return Word is
      X : constant Long_Float := Long_Float (I - 250) / 8.0;
      Y : constant Long_Float := Long_Float (I mod 13) + 0.25;
   begin
      return Bits (Long_Float
        (X * Y
         + X / Y
         - abs X
         + Long_Float'Floor (X)
         + 3.0 * Long_Float'Ceiling (X)
         + 5.0 * Long_Float'Rounding (X)
         + 7.0 * Long_Float'Truncation (X)
         + Long_Float'Max (X, Y)
         + Y**(I mod 4)
         + Y**(-(I mod 3))
         + Long_Float'Copy_Sign (Y, X)
         + Long_Float'Remainder (X, Y)
         + Long_Float'Scaling (Y, I mod 5)
         + Long_Float (Long_Float'Exponent (Y))));
   end Double;

   function Conversions (I : Input) return Word is
      X : constant Float := Float (I - 256) / 4.0;
      Y : constant Long_Float := Long_Float (I - 256) * 1.0E9 + 0.5;
   begin
      return Mix
        ((To_Word (Long (Integer (X))),
          To_Word (Long (Y)),
          To_Word (Long (Integer_8 (X))),
          Word (abs Y),
          Bits (Long_Float (Float (Y))),
          Bits (Long_Float (Scatter (I))),
          To_Word (Long (Float (Long (I)**5)))));
   end Conversions;

   function Fixed_Point (I : Input) return Word is
      type Volt is delta 2.0**(-8) range -1.0E5 .. 1.0E5;
      type Money is delta 0.01 digits 14;
      Voltage : constant Volt := Volt (I) / 7;
      Price   : constant Money := Money (I) * 1.07;
   begin
      return Mix
        ((To_Word (Long (Volt (Voltage * Voltage) * 16)),
          To_Word (Long (Money (Price / Money'(3.0)) * 100)),
          To_Word (Long (Voltage)),
          To_Word (Long (Duration (I) / 3 * 1000))));
   end Fixed_Point;

   function Elementary_Single (I : Input) return Word is
      use Ada.Numerics.Elementary_Functions;
      X : constant Float := Float (I / 16 + 1) / 34.0;
   begin
      return Bits (Long_Float (Float'
        (case I mod 16 is
            when 0      => Sqrt (X),
            when 1      => Log (X),
            when 2      => Exp (X),
            when 3      => Sin (100.0 * X),
            when 4      => Cos (X) + Sin (X) + Cot (X) + Tan (X, 7.0) + Cot (X, 7.0),
            when 5      => Tan (X),
            when 6      => Arcsin (X),
            when 7      => Arccos (X),
            when 8      => Arctan (X, -0.5),
            when 9      => Sinh (X),
            when 10     => Cosh (X),
            when 11     => Tanh (X),
            when 12     => X**(X + 1.5),
            when 13     => Log (X, 10.0) + Log (X, 2.0) + Log (X, 3.0),
            when 14     =>
              Arcsinh (X) + Arccosh (X + 1.0) + Arctanh (X) + Arccoth (X + 1.5) + Coth (X)
              + Arccot (X) + Arcsin (X, 4.0) + Arccos (X, 4.0)
              + Arctan (X, 2.0, 4.0) + Arccot (X, 2.0, 4.0),
            when others => Cos (X * 900.0, 360.0))));
   end Elementary_Single;

   function Elementary_Double (I : Input) return Word is
      use Long_Functions;
      X : constant Long_Float := Long_Float (I / 16 + 1) / 34.0;
   begin
      return Bits (Long_Float (Long_Float'
        (case I mod 16 is
            when 0      => Sqrt (X),
            when 1      => Log (X),
            when 2      => Exp (X),
            when 3      => Sin (100.0 * X),
            when 4      => Cos (X) + Sin (X) + Cot (X) + Tan (X, 7.0) + Cot (X, 7.0),
            when 5      => Tan (X),
            when 6      => Arcsin (X),
            when 7      => Arccos (X),
            when 8      => Arctan (X, -0.5),
            when 9      => Sinh (X),
            when 10     => Cosh (X),
            when 11     => Tanh (X),
            when 12     => X**(X + 1.5),
            when 13     => Log (X, 10.0) + Log (X, 2.0) + Log (X, 3.0),
            when 14     =>
              Arcsinh (X) + Arccosh (X + 1.0) + Arctanh (X) + Arccoth (X + 1.5) + Coth (X)
              + Arccot (X) + Arcsin (X, 4.0) + Arccos (X, 4.0)
              + Arctan (X, 2.0, 4.0) + Arccot (X, 2.0, 4.0),
            when others => Cos (X * 900.0, 360.0))));
   end Elementary_Double;

   function Enumerations (I : Input) return Word is
      type Coded is (Low, Middle, High);
      for Coded use (Low => 3, Middle => 70, High => 9000);
      Level : constant Coded := Coded'Val (I mod 3);
      Today : constant Day := Day'Val (I mod 7);
   begin
      return Mix
        ((Coded'Enum_Rep (Level),
          Coded'Pos (Coded'Max (Level, Middle)),
          Day'Pos (if Today = Day'Last then Day'First else Day'Succ (Today)),
          Boolean'Pos (Today in Mon | Wed .. Fri),
          Boolean'Pos (Level'Valid)));
   end Enumerations;

   function Case_Choices (I : Input) return Word is
      Result : Word;
   begin
      case I is
         when 0 => Result := 17;
         when 1 | 3 | 5 => Result := Scatter (I);
         when 2 => Result := 4;
         when 4 => Result := 99;
         when 6 .. 40 => Result := Word (I) * 3;
         when 300 .. 310 | 500 => Result := 1;
         when others =>
            Result :=
              (case Day'Val (I mod 7) is
                  when Mon => 8,
                  when Tue => 6,
                  when Wed => 7,
                  when Thu => 5,
                  when Fri => 3,
                  when Sat => 0,
                  when Sun => 9);
      end case;
      return Result;
   end Case_Choices;

   function Loops (I : Input) return Word is
      N     : Natural := I + 1;
      Steps : Word := 0;
   begin
      while N /= 1 loop
         N := (if N mod 2 = 0 then N / 2 else 3 * N + 1);
         Steps := Steps + 1;
      end loop;
      Outer :
      for A in reverse 1 .. I loop
         for B in 1 .. A loop
            exit Outer when A * B = 391;
            Steps := Steps + Word (B);
         end loop;
      end loop Outer;
      return Steps + Boolean'Pos (for all K in 2 .. I - 1 => I mod K /= 0);
   end Loops;

   function Record_Results (I : Input) return Word is
      Original : constant Large := Grown (I);
      Copy     : Large := Original;
   begin
      Copy.Items (I mod 8 + 1) := Long_Long_Integer (I mod 2) * Copy.Items (I mod 8 + 1);
      return Mix
        ((Character'Pos (Original.Tag),
          To_Word (Original.Items (8)),
          To_Word (Long (Original.Where.Z)),
          To_Word (Long (Cross (Original.Where, (1.0, 0.0, 2.0)).Y)),
          Boolean'Pos (Original = Copy)));
   end Record_Results;

   function Variants (I : Input) return Word is
      type Shape (Kind : Day := Mon) is record
         Size : Integer;
         case Kind is
            when Mon => null;
            when Tue => Ratio : Long_Float;
            when others => Name : String (1 .. 5);
         end case;
      end record;
      Items : array (0 .. 2) of Shape;
   begin
      Items (I mod 3) := (Mon, I);
      Items ((I + 1) mod 3) := (Tue, 2, Long_Float (I));
      Items ((I + 2) mod 3) := (Sat, 3, "three");
      return Word (Items (1).Size) + Boolean'Pos (Items (0) = Items (2))
        + (case Items (1).Kind is
              when Mon => 10,
              when Tue => Word (Items (1).Ratio),
              when others => Character'Pos (Items (1).Name (I mod 5 + 1)));
   end Variants;

   function Packing (I : Input) return Word is
      type Five is mod 2**5;
      type Fives is array (0 .. 40) of Five with Pack;
      type Flags is array (0 .. 99) of Boolean with Pack;
      type Header is record
         Sign : Integer range -4 .. 3;
         Span : Integer range 0 .. 1023;
         Last : Boolean;
      end record with Pack;
      Small : Fives := (others => 3);
      Marks : Flags := (others => False);
      Head  : Header := (I mod 8 - 4, I, I mod 2 = 0);
   begin
      Small (I mod 41) := Five'Mod (I);
      Marks (I mod 100) := True;
      Marks := not Marks;
      Head.Span := Head.Span * 2;
      return Mix
        ((Word (Small (I mod 41)),
          Word (Small ((I + 1) mod 41)),
          Boolean'Pos (Marks (7)),
          To_Word (Long (Head.Sign)),
          Word (Head.Span)));
   end Packing;

   function Slices (I : Input) return Word is
      Text : String (1 .. 26) := "abcdefghijklmnopqrstuvwxyz";
      Cut  : constant Positive := I mod 20 + 1;
   begin
      Text (Cut + 1 .. Cut + 5) := Text (Cut .. Cut + 4);
      Text (1 .. Cut) := Text (3 .. Cut + 2);
      Text (20 .. 26) := Text (1 .. 3) & "-" & Text (Cut .. Cut + 2);
      return Mix
        ((Hash (Text),
          Hash (Text (Cut .. Cut - 1)),
          Boolean'Pos (Text (1 .. Cut) < Text (2 .. 9)),
          Boolean'Pos (Text (Cut .. Cut + 1) = "ii")));
   end Slices;

   function Sized_At_Run_Time (I : Input) return Word is
      Total : Word := 0;
   begin
      for Round in 1 .. 3 loop
         declare
            Text : String (1 .. I mod 37 + Round) := (others => 'x');
         begin
            Text (Text'Last) := Character'Val (I mod 128);
            Total := Total + Hash (Text & "!" & Text);
         end;
      end loop;
      return Total;
   end Sized_At_Run_Time;

   function Images (I : Input) return Word is
   begin
      return Hash (Integer'Image (I - 300)) + Hash (Day'Image (Day'Val (I mod 7)));
   end Images;

   function Dimensions (I : Input) return Word is
      type Cube is array (Day range <>, Integer range <>, Boolean range <>) of Integer;
      function Trace (Cells : Cube) return Word with No_Inline is
         Sum : Word := 0;
      begin
         for Item of Cells loop
            Sum := Sum * 3 + Word (Item);
         end loop;
         return Sum + Cells'Length (2);
      end Trace;
      Cells : Cube (Tue .. Thu, -2 .. 1, Boolean) := (others => (others => (1, 2)));
   begin
      Cells (Day'Val (1 + I mod 3), I mod 4 - 2, I > 99) := I;
      return Trace (Cells);
   end Dimensions;

   function Nesting (I : Input) return Word is
      Total : Word := Word (I);
      procedure Outer (Depth : Natural; Seen : in out Natural) is
         procedure Inner (Twice : out Natural) with No_Inline is
         begin
            Total := Total * 5 + Word (Depth);
            Twice := 2 * Depth;
         end Inner;
         Got : Natural;
      begin
         Inner (Got);
         Seen := Seen + Got;
      end Outer;
      Seen : Natural := 0;
   begin
      for Depth in 1 .. I mod 6 loop
         Outer (Depth, Seen);
      end loop;
      return Total + Word (Seen);
   end Nesting;

   function Recursion (I : Input) return Word is
   begin
      return Word (Ackermann (I mod 3, I mod 2));
   end Recursion;

   function Generics (I : Input) return Word is
      type List is array (Positive range <>) of Word;
      procedure Descend is new Sort (Word, List, ">");
      Items : List (1 .. 9);
   begin
      for K in Items'Range loop
         Items (K) := Scatter (I + K);
      end loop;
      Descend (Items);
      return Mix (Word_List (Items));
   end Generics;

   function Overlays (I : Input) return Word is
      Value : aliased Word := Scatter (I) with Volatile;
      Bytes : array (0 .. 7) of Unsigned_8
      with Import, Volatile, Address => Value'Address;
   begin
      Bytes (I mod 8) := Bytes ((I + 3) mod 8);
      return Value;
   end Overlays;

   function Indirect_Calls (I : Input) return Word is
      type Operation is access function (I : Natural) return Word;
      Chosen : Operation :=
        (if I mod 3 = 0 then Scatter'Access else Cube_Of'Access) with Volatile;
   begin
      return Chosen (I);
   end Indirect_Calls;

   function Dispatching (I : Input) return Word is
      Plain : aliased Counter := (Start => I);
      Twice : aliased Doubler := (Start => I);
      Chosen : access Counter'Class :=
        (if I mod 2 = 0 then Counter'Class (Plain)'Access
         else Counter'Class (Twice)'Access) with Volatile;
   begin
      return Word (Chosen.Next) + Boolean'Pos (Chosen.all in Doubler'Class);
   end Dispatching;

   function Heap (I : Input) return Word is
      type Text_Access is access String;
      procedure Free is new Ada.Unchecked_Deallocation (String, Text_Access);
      Text   : Text_Access := new String'(1 .. I mod 50 => 'q');
      Result : constant Word := Hash (Text.all);
   begin
      Free (Text);
      return Result;
   end Heap;

   function Tables (I : Input) return Word is
   begin
      return Word (Primes (I mod 8)) * Word (Squares (I)) + Hash (Greeting.all);
   end Tables;

   function Contracts (I : Input) return Word is
      function Half (N : Natural) return Natural is (N / 2)
      with Pre => N mod 2 = 0, Post => Half'Result * 2 = N;
   begin
      pragma Assert (I < 512);
      return Word (Half (2 * I));
   end Contracts;

   function Compute (Which : Case_Name; I : Input) return Word is
     (case Which is
         when On_Signed_8 => Signed_8 (I),
         when On_Signed_16 => Signed_16 (I),
         when On_Signed_32 => Signed_32 (I),
         when On_Signed_64 => Signed_64 (I),
         when On_Modular_8 => Modular_8 (I),
         when On_Modular_16 => Modular_16 (I),
         when On_Modular_32 => Modular_32 (I),
         when On_Modular_64 => Modular_64 (I),
         when On_Wide_128 => Wide_128 (I),
         when On_Odd_Modulus => Odd_Modulus (I),
         when On_Single => Single (I),
         when On_Double => Double (I),
         when On_Conversions => Conversions (I),
         when On_Fixed_Point => Fixed_Point (I),
         when On_Elementary_Single => Elementary_Single (I),
         when On_Elementary_Double => Elementary_Double (I),
         when On_Enumerations => Enumerations (I),
         when On_Case_Choices => Case_Choices (I),
         when On_Loops => Loops (I),
         when On_Record_Results => Record_Results (I),
         when On_Variants => Variants (I),
         when On_Packing => Packing (I),
         when On_Slices => Slices (I),
         when On_Sized_At_Run_Time => Sized_At_Run_Time (I),
         when On_Images => Images (I),
         when On_Dimensions => Dimensions (I),
         when On_Nesting => Nesting (I),
         when On_Recursion => Recursion (I),
         when On_Generics => Generics (I),
         when On_Overlays => Overlays (I),
         when On_Indirect_Calls => Indirect_Calls (I),
         when On_Dispatching => Dispatching (I),
         when On_Heap => Heap (I),
         when On_Tables => Tables (I),
         when On_Contracts => Contracts (I));

   procedure Run (Which : Case_Name; Results : Words_Access) is
   begin
      Results (CUDA.Device.Global_Index) := Compute (Which, CUDA.Device.Global_Index);
   end Run;

begin
   for I in Squares'Range loop
      Squares (I) := I * I;
   end loop;
end Cases;
