--  The types of the kernels' parameters and variables.

with Ada.Unchecked_Conversion;
with Interfaces; use Interfaces;
with Recycling;

package Data_Types is
   type Vector is array (Integer range <>) of Integer;
   type Byte_Vector is array (Integer range <>) of Unsigned_8;
   type Float_Vector is array (Integer range <>) of Float;
   type Far_Vector is array (Integer_64 range <>) of Integer;
   type Ring_Vector is array (Unsigned_8 range <>) of Integer;
   type Matrix is array (Integer range <>, Integer range <>) of Integer;
   type Cuboid is array (Integer range <>, Integer range <>, Integer range <>) of Integer;

   type Color is (Black, Brown, Red, Orange, Yellow, Green, Blue, Violet, Grey, White, Gold, Silver);
   type Color_Counts is array (Color range Brown .. Gold) of Integer;
   type Letter_Counts is array (Character range 'a' .. 'p') of Integer;

   subtype Small is Integer range -20 .. 20;
   subtype Digit is Integer range 0 .. 9;
   subtype Level is Float range -12.0 .. 12.0;
   type Modulo_10 is mod 10;

   type Marker is record
      Place : Integer;
      Limit : Integer;
   end record;

   type Recorded_Values is array (1 .. 40) of Integer_64;

   --  Memory of a fixed size that a kernel works in, and where it leaves its local variables.
   type Results is record
      Fixed   : Vector (0 .. 15) := (others => 1);
      Mark    : Marker := (0, 0);
      Colors  : Color_Counts := (others => 2);
      Letters : Letter_Counts := (others => 3);
      Values  : Recorded_Values := (others => 0);
      Handled : Natural := 0;
      Message : String (1 .. 60) := (others => ' ');  --  Of the last exception that was handled.
   end record;

   type Vector_Access is access Vector with Storage_Pool => Recycling.Pool;
   type Bytes_Access is access Byte_Vector with Storage_Pool => Recycling.Pool;
   type Floats_Access is access Float_Vector with Storage_Pool => Recycling.Pool;
   type Far_Access is access Far_Vector with Storage_Pool => Recycling.Pool;
   type Ring_Access is access Ring_Vector with Storage_Pool => Recycling.Pool;
   type Matrix_Access is access Matrix with Storage_Pool => Recycling.Pool;
   type Cuboid_Access is access Cuboid with Storage_Pool => Recycling.Pool;
   type Results_Access is access Results with Storage_Pool => Recycling.Pool;

   function To_Signed is new Ada.Unchecked_Conversion (Unsigned_8, Integer_8);
   function To_Signed is new Ada.Unchecked_Conversion (Unsigned_32, Integer);
   function To_Unsigned is new Ada.Unchecked_Conversion (Integer, Unsigned_32);

   function Bits (Item : Float) return Integer_64;
   --  The same for every NaN, since a GPU gives those other bits.

   function Digest (Items : Vector) return Integer_64;

   procedure Note_Handled (Result : in out Results; Message : String);
end Data_Types;
