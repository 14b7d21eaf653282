with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device;

package body Solvers is

   subtype Index is Positive range 1 .. Unknowns;
   type Square is array (Index, Index) of Float;
   type Column is array (Index) of Float;

   --  Replaces the lower triangle by that of L, where L * L' is the matrix.
   procedure Factorize (L : in out Square) is
      Rest : Float;
   begin
      for I in L'Range (1) loop
         for J in 1 .. I loop
            Rest := L (I, J);
            for K in 1 .. J - 1 loop
               Rest := Rest - L (I, K) * L (J, K);
            end loop;
            L (I, J) := (if I = J then Sqrt (Rest) else Rest / L (J, J));
         end loop;
      end loop;
   end Factorize;

   procedure Substitute (L : Square; Values : in out Column) is
   begin
      for I in Values'Range loop
         for K in Values'First .. I - 1 loop
            Values (I) := Values (I) - L (I, K) * Values (K);
         end loop;
         Values (I) := Values (I) / L (I, I);
      end loop;
      for I in reverse Values'Range loop
         for K in I + 1 .. Values'Last loop
            Values (I) := Values (I) - L (K, I) * Values (K);
         end loop;
         Values (I) := Values (I) / L (I, I);
      end loop;
   end Substitute;

   procedure Cholesky_Solve (A : Matrices_Access; B, X : Vectors_Access) is
      Problem : constant Positive := CUDA.Device.Global_Index + 1;
      Lower   : Square;
      Values  : Column;
   begin
      if Problem not in X'Range (2) then
         return;
      end if;
      for I in Index loop
         for J in 1 .. I loop
            Lower (I, J) := A (I, J, Problem);
         end loop;
         Values (I) := B (I, Problem);
      end loop;
      Factorize (Lower);
      Substitute (Lower, Values);
      for I in Index loop
         X (I, Problem) := Values (I);
      end loop;
   end Cholesky_Solve;

end Solvers;
