--  The array types that the packages of this set share.

package Arrays is

   type Vector is array (Positive range <>) of Float;
   type Vector_Access is access all Vector;

   type Matrix is array (Positive range <>, Positive range <>) of Float;
   type Matrix_Access is access all Matrix;

   type Index_Vector is array (Positive range <>) of Positive;
   type Index_Vector_Access is access all Index_Vector;

   type Integer_Vector is array (Positive range <>) of Integer;
   type Integer_Vector_Access is access all Integer_Vector;

   type Integer_Matrix is array (Positive range <>, Positive range <>) of Integer;
   type Integer_Matrix_Access is access all Integer_Matrix;

end Arrays;
