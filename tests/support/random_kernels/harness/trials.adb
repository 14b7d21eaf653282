with CUDA.Runtime_Api;
with Dispatch;
with Interfaces; use Interfaces;

package body Trials is
   type Span is record
      First, Last : Index;
   end record;

   type Spans is record
      Left, Right, Rows, Columns : Span;
   end record;

   --  The lowest bound leaves room for the last index of a null slice.
   Low  : constant Index := Index'First + 1;
   High : constant Index := Index'Last;

   Bounds : constant array (Layout) of Spans :=
     (From_Zero       => ((0, 11), (0, 11), (0, 2), (0, 3)),
      From_One        => ((1, 9), (1, 6), (1, 4), (1, 2)),
      Same_Vector     => ((-2, 7), (-2, 7), (1, 3), (-1, 1)),
      Around_Zero     => ((-8, 8), (-3, 4), (-2, 1), (-7, -5)),
      Highest         => ((High - 6, High), (High - 9, High - 1), (High - 1, High), (High - 2, High)),
      Lowest          => ((Low, Low + 7), (Low + 2, Low + 9), (Low, Low + 2), (High - 1, High)),
      Single_Elements => ((5, 5), (-5, -5), (7, 7), (0, 0)),
      Left_Is_Null    => ((1, 0), (0, 4), (1, 3), (1, 0)),
      Both_Are_Null   => ((10, -3), (0, -1), (4, -4), (0, 2)));

   function Fresh_Arguments (Kernel : Positive; Arrays : Layout) return Arguments is
      Chosen : Spans renames Bounds (Arrays);
      Last   : Word := Mix (Word (Kernel), Layout'Pos (Arrays));

      function Next return Word is
      begin
         Last := Mix (Last, 1);
         return Last;
      end Next;

      function New_Vector (Indices : Span) return Vector_Access is
         Result : constant Vector_Access := new Vector (Indices.First .. Indices.Last);
      begin
         for I in Result'Range loop
            Result (I) := Make_Vector_Element (Next);
         end loop;
         return Result;
      end New_Vector;

      Given : Arguments;
   begin
      Given.Data := new State'(Make_State (Next));
      Given.Left := New_Vector (Chosen.Left);
      Given.Right := (if Arrays = Same_Vector then Given.Left else New_Vector (Chosen.Right));
      Given.Table := new Matrix (Chosen.Rows.First .. Chosen.Rows.Last, Chosen.Columns.First .. Chosen.Columns.Last);
      for Row in Given.Table'Range (1) loop
         for Column in Given.Table'Range (2) loop
            Given.Table (Row, Column) := Make_Matrix_Element (Next);
         end loop;
      end loop;
      Given.Seed := Next;
      Given.Result := new Word'(0);
      return Given;
   end Fresh_Arguments;

   procedure Run_On_Host (Kernel : Positive; Given : Arguments) is
   begin
      Dispatch.Call (Kernel, Given.Data, Given.Left, Given.Right, Given.Table, Given.Seed, Given.Result);
   end Run_On_Host;

   procedure Run_On_Device (Kernel : Positive; Given : Arguments) is
   begin
      Dispatch.Launch (Kernel, Given.Data, Given.Left, Given.Right, Given.Table, Given.Seed, Given.Result);
      CUDA.Runtime_Api.Device_Synchronize;
   end Run_On_Device;

   function Difference (Host, Device : Arguments) return String is
   begin
      if Host.Data.all /= Device.Data.all then
         return "Data";
      elsif Host.Left.all /= Device.Left.all then
         return "Left";
      elsif Host.Right.all /= Device.Right.all then
         return "Right";
      elsif Host.Table.all /= Device.Table.all then
         return "Table";
      elsif Host.Result.all /= Device.Result.all then
         return "Result";
      else
         return "";
      end if;
   end Difference;
end Trials;
