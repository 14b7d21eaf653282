with CUDA.Device; use CUDA.Device;
with CUDA.Runtime_Api; use CUDA.Runtime_Api;
with CUDA.Shared_Memory;
with System;

package body K is
   pragma Warnings (Off);

   type Color is (Red, Green, Blue);
   type Code is (Low, Middle, High);
   for Code use (Low => -5, Middle => 10, High => 300);
   type Byte is mod 256;
   type Volt is delta 0.125 range -100.0 .. 100.0;
   type Money is delta 0.01 digits 8;
   type Third is delta 1.0 / 3.0 range 0.0 .. 10.0 with Small => 1.0 / 3.0;

   type Point is record
      X, Y : Integer;
   end record;
   type Numbers is array (Integer range <>) of Integer;
   type Matrix is array (Integer range <>, Color range <>) of Integer;
   type Flags is array (Integer range <>) of Boolean with Pack;

   type Shape (Kind : Color := Red) is record
      Id : Integer;
      case Kind is
         when Red =>
            Radius : Float;
         when others =>
            Width, Height : Integer;
      end case;
   end record;

   type Reading (Level : Integer) is record
      case Level is
         when -9 .. -1 | 7 =>
            Below : Integer;
         when 0 =>
            null;
         when others =>
            Above : Character;
      end case;
   end record;

   type Token (Is_Word : Boolean; Initial : Character) is record
      case Is_Word is
         when True =>
            case Initial is
               when 'a' .. 'f' =>
                  Early : Integer;
               when others =>
                  Late : Float;
            end case;
         when False =>
            null;
      end case;
   end record;

   type Buffer (Length : Natural) is record
      Items : Numbers (1 .. Length);
      After : Integer;
   end record;

   subtype Short_Length is Natural range 0 .. 4;
   type Label (Length : Short_Length := 0) is record
      Text : String (1 .. Length);
   end record;
   type Labels is array (Integer range <>) of Label;

   type Tiny is range -4 .. 3;
   type Tinies is array (1 .. 3) of Tiny with Pack;
   type Header is record
      On   : Boolean;
      Step : Tiny;
      Hue  : Color;
   end record with Pack;

   type Checkers is array (Integer range <>, Integer range <>) of Boolean with Pack;
   type Spaced_Triples is array (1 .. 2) of String (1 .. 3) with Component_Size => 32;

   type Year is range 2000 .. 2007;
   type Stamp is record
      Made : Year;
      Sold : Boolean;
   end record;
   for Stamp use record
      Made at 0 range 0 .. 2;
      Sold at 0 range 3 .. 3;
   end record;

   type Picture is record
      Cells  : Numbers (-1 .. 0);
      Corner : Point;
   end record;

   type Network is record
      Port : Short_Integer;
   end record with Bit_Order => System.High_Order_First, Scalar_Storage_Order => System.High_Order_First;
   for Network use record
      Port at 0 range 0 .. 15;
   end record;

   type Base is tagged record
      First : Integer;
   end record;
   type Derived is new Base with record
      Second : Integer;
   end record;

   type Node;
   type Link is access all Node;
   type Node is record
      Value : Integer;
      Next  : Link;
   end record;

   Table : Numbers (-1 .. 1) := (7, 8, 9);

   subtype Pair is Numbers (0 .. 1);
   package Tile is new CUDA.Shared_Memory (Pair);

   function Twice (N : Integer) return Integer is
      Result : constant Integer := 2 * N;  --  [twice]
   begin
      return Result;
   end Twice;

   function Factorial (N : Natural) return Positive is
   begin
      if N = 0 then
         return 1;  --  [recursion]
      end if;
      return N * Factorial (N - 1);
   end Factorial;

   procedure Bump (Amount : Integer) with Inline_Always;
   procedure Bump (Amount : Integer) is
      Sum : constant Integer := Counter + Amount;
   begin
      Counter := Sum;  --  [inlined]
   end Bump;

   procedure Scalars (Given : Integer) is
      Limit   : constant Integer := 12;
      Small   : Short_Short_Integer := -3;
      Large   : Long_Long_Integer := -2**40;
      Wrapped : Byte := 200;
      Ratio   : Float := 1.5;
      Precise : Long_Float := -0.25;
      Level   : Volt := -2.375;
      Price   : Money := 12.5;
      Share   : Third := 2.0;
      Done    : Boolean := True;
      Letter  : Character := 'x';
      Hue     : Color := Green;
      Coded   : Code := Low;
      Bounded : Integer range 0 .. Given := 5;
      Aligned : Integer := 77 with Alignment => 64;
   begin
      Aligned := Aligned + 1;
      Counter := Counter + 1;  --  [scalars]
   end Scalars;

   procedure Parameters
     (Items : Numbers; Grid : Matrix; Bits : Flags; Board : Checkers; Names : Labels;
      Where : in out Point; Box : Buffer; Sum : out Integer) is
   begin
      Sum := 0;
      for Item of Items loop
         Sum := Sum + Item;  --  [element]
      end loop;
      Where.X := Sum;  --  [parameters]
   end Parameters;

   procedure Composites (Count : Integer) is
      Origin  : Point := (3, -4);
      Circle  : Shape := (Red, 1, 2.5);
      Square  : Shape := (Blue, 2, 30, 40);
      Shapes  : array (1 .. 2) of Shape := (Circle, Square);
      Cold    : Reading := (-3, 11);
      Hot     : Reading := (3, 'h');
      Word    : Token := (True, 'c', Count);
      Box     : Buffer := (2, (5, 6), 99);
      Sized   : Buffer (Count) := (Count, (others => 4), 98);
      Offset  : Numbers (-2 .. 0) := (10, 20, 30);
      Grid    : Matrix (5 .. 6, Green .. Blue) := ((1, 2), (3, 4));
      By_Code : array (Code) of Integer := (1, 2, 3);
      Varying : Numbers (Count .. 2 * Count) := (others => Count);
      Plane   : Matrix (1 .. Count, Red .. Green) := (others => (8, 9));
      Bits    : Flags (3 .. 7) := (True, False, False, True, True);
      Steps   : Tinies := (-4, 0, 3);
      Head    : Header := (True, -2, Blue);
      Wire    : Network := (Port => 258);
      Child   : Derived := (1, 2);
      Text    : String (1 .. 5) := "hello";
      Tail    : aliased Node := (2, null);
      Front   : aliased Node := (1, Tail'Unchecked_Access);
      Pointer : Link := Front'Unchecked_Access;
      Kept    : aliased Numbers := (4 => 44, 5 => 55);
      Across  : Integer renames Origin.X;
      Switches : Flags (Count .. Count + 9) := (others => False);
      Board   : Checkers (1 .. 2, 4 .. 6) := ((True, False, True), (False, False, True));
      Dated   : Stamp := (2005, True);
      Framed  : Picture := (Cells => (-1 => 5, 0 => 6), Corner => (1, 2));
      Rows    : array (1 .. 2) of Numbers (1 .. Count) := ((others => 1), (others => 2));
      By_Key  : array (Character range 'a' .. 'c') of Byte := (1, 2, 255);
      Spaced  : Spaced_Triples := ("abc", "def");
      Names   : Labels (7 .. 8) := ((1, "x"), (Count, "abc"));
      Total   : Integer;
   begin
      Varying (Count + 1) := -1;
      Child.Second := Count;
      Switches (Count + 8) := True;
      Parameters (Offset, Grid, Bits, Board, Names, Origin, Box, Total);  --  [composites]
   end Composites;

   procedure Outer (Count : Integer) is
      Seen    : Integer := 5;
      Hidden  : Integer := 6;
      Varying : Numbers (1 .. Count) := (others => 7);

      procedure Inner (By : Integer) is
      begin
         Seen := Seen + By + Count + Varying (1);  --  [inner]
      end Inner;
   begin
      Inner (10);
   end Outer;

   procedure Run (Given : Integer; V : Vector_Access) is
      Total : Integer := 0;  --  [start]
   begin
      Total := Twice (Given);  --  [call]
      for I in 1 .. 2 loop  --  [loop]
         Total := Total + I;  --  [first loop]
      end loop;
      for I in Green .. Blue loop
         Total := Total + Color'Pos (I);  --  [second loop]
      end loop;
      Table (0) := Factorial (3) + Global_Index;
      Scalars (Given);
      Bump (Total);
      Composites (Given - 39);
      Outer (Given - 40);
      Put_Line ("total ", Total);  --  [end]
   end Run;

   procedure Exchange is
      Me : constant Natural := Global_Index;
   begin
      Tile.Data (Me) := 50 + Me;
      Sync_Threads;  --  [barrier]
      Counter := Tile.Data (1 - Me);  --  [shared]
   end Exchange;
end K;
