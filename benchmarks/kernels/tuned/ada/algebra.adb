with Ada.Numerics.Elementary_Functions; use Ada.Numerics.Elementary_Functions;
with CUDA.Device; use CUDA.Device;
with Threads;

package body Algebra is

   procedure Untiled_Product (A, B, C : Matrix_Access) is
      Row    : constant Positive := Threads.Y + 1;
      Column : constant Positive := Threads.X + 1;
      Sum    : Float := 0.0;
   begin
      if Row in C'Range (1) and Column in C'Range (2) then
         for K in A'Range (2) loop
            Sum := Sum + A (Row, K) * B (K, Column);
         end loop;
         C (Row, Column) := Sum;
      end if;
   end Untiled_Product;

   procedure Matrix_Vector (A : Matrix_Access; X, Y : Vector_Access) is
      Row : constant Positive := Global_Index + 1;
      Sum : Float := 0.0;
   begin
      if Row > Y'Last then
         return;
      end if;
      for Column in X'Range loop
         Sum := Sum + A (Row, Column) * X (Column);
      end loop;
      Y (Row) := Sum;
   end Matrix_Vector;

   procedure Sparse_Product
     (Row_Starts, Columns : Index_Vector_Access; Values, X, Y : Vector_Access)
   is
      Row : constant Positive := Global_Index + 1;
      Sum : Float := 0.0;
   begin
      if Row in Y'Range then
         for K in Row_Starts (Row) .. Row_Starts (Row + 1) - 1 loop
            Sum := Sum + Values (K) * X (Columns (K));
         end loop;
         Y (Row) := Sum;
      end if;
   end Sparse_Product;

   procedure Softmax (Scores, Shares : Matrix_Access) is
      Sample  : constant Positive := Global_Index + 1;
      Highest : Float := Float'First;
      Total   : Float := 0.0;

      function Weight (Class : Positive) return Float is
        (Exp (Scores (Class, Sample) - Highest));
   begin
      if Sample not in Scores'Range (2) then
         return;
      end if;
      for Class in Scores'Range (1) loop
         Highest := Float'Max (Highest, Scores (Class, Sample));
      end loop;
      for Class in Scores'Range (1) loop
         Total := Total + Weight (Class);
      end loop;
      for Class in Scores'Range (1) loop
         Shares (Class, Sample) := Weight (Class) / Total;
      end loop;
   end Softmax;

   procedure Column_Sums
     (Table : Integer_Matrix_Access; Sums : Integer_Vector_Access)
   is
      Column : constant Positive := Global_Index + 1;
      Sum    : Integer := 0;
   begin
      if Column in Sums'Range then
         for Row in Table'Range (1) loop
            Sum := Sum + Table (Row, Column);
         end loop;
         Sums (Column) := Sum;
      end if;
   end Column_Sums;

end Algebra;
