--  The objects and values that a setting stands for.

with Data_Types; use Data_Types;
with Interfaces; use Interfaces;
with Settings;

package Arguments is
   type Argument_Set is record
      A, B, X, Maybe    : Vector_Access;  --  The elements of X are indices. Only Maybe can be null.
      Bytes             : Bytes_Access;
      Floats            : Floats_Access;
      Far               : Far_Access;
      Ring              : Ring_Access;
      Grid              : Matrix_Access;
      Cube              : Cuboid_Access;
      Low, High, Middle : Integer;        --  Near the arrays' bounds.
      N, M              : Integer;        --  Near zero.
      K, Step           : Integer;        --  Mostly near zero.
      Big, Start        : Integer;
      Wide              : Integer_64;
      Result            : Results_Access;
   end record;

   type Optional_Array is (Bytes, Floats, Far, Ring, Grid, Cube);
   type Array_Choice is array (Optional_Array) of Boolean;

   function Create (From : Settings.Setting; Wanted : Array_Choice) return Argument_Set;
   --  Each call gives new objects with the same values. To save time, an array that is not wanted is null.

   procedure Free (Given : in out Argument_Set);

   function Difference (Host, Device : Argument_Set) return String;
   --  The name of the first object that differs, or nothing.

   function Image (Given : Argument_Set) return String;
   --  The parameters and the bounds.
end Arguments;
