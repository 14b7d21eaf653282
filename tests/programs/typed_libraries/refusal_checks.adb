--  What must raise Constraint_Error, and with which words.

with CUDA.Cublas_Handles;
with CUDA.Device_Matrices;
with CUDA.Fourier;        use CUDA.Fourier;
with CUDA.Fourier.Real_Matrices;
with CUDA.Linear_Algebra; use CUDA.Linear_Algebra;
with CUDA.Linear_Algebra.Real_Matrices;
with Expectations;        use Expectations;
with Numbers;
with References;          use References;
with Refusals;
with Single_By_Rows;      use Single_By_Rows;

procedure Refusal_Checks is
   use Single_By_Rows.Real_Matrices, Single_By_Rows.Real_Vectors;

   package By_Columns is new CUDA.Device_Matrices (Integer, Integer, Float, Numbers.Single_Layouts.Real_Columns);
   package Mixed is new CUDA.Fourier.Real_Matrices (Numbers.Singles, By_Columns, Complexes.Matrices);

   package Flat renames Reals.Matrices.Flat;
   package Flat_Algebra is new CUDA.Linear_Algebra.Real_Matrices (Float, Flat, Reals.Matrices);

   Blas  : constant CUDA.Cublas_Handles.Handle := CUDA.Cublas_Handles.Create;
   Empty : CUDA.Cublas_Handles.Handle;

   Values : constant Table := Reals.Random (4);
   None   : constant Reals.Any_Vector := Reals.As_Vector (Reals.Random (0));
   Three  : constant Reals.Any_Vector := Reals.As_Vector (Reals.Random (3));
   Four   : constant Reals.Any_Vector := Reals.As_Vector (Values);
   Head   : constant Reals.Any_Vector := Four.Sliced (Four.First, Four.Last - 1);
   Tail   : constant Reals.Any_Vector := Four.Sliced (Four.First + 1, Four.Last);
   Final  : constant Reals.Any_Vector := Four.Sliced (Four.Last, Four.Last);

   Wide    : constant Reals.Any_Matrix := Reals.As_Matrix (Reals.Random (3, 4));
   Square  : constant Reals.Any_Matrix := Reals.As_Matrix (Reals.Random (3, 3));
   Other   : constant Reals.Any_Matrix := Reals.As_Matrix (Reals.Random (3, 3));
   Tall    : constant Reals.Any_Matrix := Reals.Matrices.Allocate ((0, Integer'Last), (1, 0));
   Nothing : constant Reals.Any_Matrix := Reals.Matrices.Allocate ((1, 0), (1, 0));
   Fortran : constant By_Columns.Device_Matrix := By_Columns.Allocate ((1, 3), (1, 4));
   Row     : constant Flat.Device_Slice := Square.Flattened.Sliced (3, 5);
   Apart   : constant Flat.Device_Slice := Other.Flattened.Sliced (0, 2);

   Samples  : constant Complexes.Any_Vector := Complexes.As_Vector (Complexes.Random (3));
   Early    : constant Complexes.Any_Vector := Samples.Sliced (Samples.First, Samples.Last - 1);
   Late     : constant Complexes.Any_Vector := Samples.Sliced (Samples.First + 1, Samples.Last);
   Image    : constant Complexes.Any_Matrix := Complexes.As_Matrix (Complexes.Random (3, 3));
   Strip    : constant Complexes.Any_Matrix := Complexes.As_Matrix (Complexes.Random (1, 9));
   Box      : constant Complexes.Any_Volume := Complexes.As_Volume (Complexes.Random (3, 4, Planes => 2));
   Upright  : constant Complexes.Any_Volume := Complexes.As_Volume (Complexes.Random (3, 2, Planes => 4));
   Of_Two   : constant Complex_1D.Plan := Complex_1D.Plan_For (Early);
   Of_Three : constant Real_1D.Plan := Real_1D.Plan_For (Three, Early);
   Of_Image : constant Complex_2D.Plan := Complex_2D.Plan_For (Image, Each_Row);
   Of_Box   : constant Complex_3D.Plan := Complex_3D.Plan_For (Box);
   Freed    : Complex_1D.Plan := Complex_1D.Plan_For (Samples);

   type Mistake is
     (Dot_Lengths, Axpy_Lengths, Long_Result, Long_Alpha, No_Largest, Too_Long, No_Handle,
      Shifted_Axpy, Result_In_X, Alpha_In_X, Alpha_In_To,
      Short_X, Short_Result, Inner_Lengths, Product_Shape, Outer_Rows, Outer_Columns, Not_Square, Long_System,
      Vector_In_Place, Vector_In_Matrix, Matrix_In_Place, Outer_In_Place, Solve_In_Place,
      Other_Length, Other_Target, Same_Count, Other_Volume, Shifted_Transform, No_Plan,
      Whole_Spectrum, Other_Spectrum, Other_Signal, Odd_Slice, Mixed_Orders);

   procedure Make (Which : Mistake) is
   begin
      case Which is
         when Dot_Lengths       => Expect (Dot (Blas, Three, Four) = 0.0, "no result");
         when Axpy_Lengths      => Add_Scaled (Blas, 1.0, Three, To => Four);
         when Long_Result       => Norm (Blas, Three, Result => Four);
         when Long_Alpha        => Scale_Indirect (Blas, Four, Alpha => None);
         when No_Largest        => Expect (Index_Of_Largest_Magnitude (Blas, None) = 0, "no result");
         when Too_Long          => Multiply (Blas, Tall, Nothing, Result => Tall);
         when No_Handle         => Scale (Empty, Four, 2.0);
         when Shifted_Axpy      => Add_Scaled (Blas, 1.0, Head, To => Tail);
         when Result_In_X       => Dot (Blas, Three, Tail, Result => Final);
         when Alpha_In_X        => Scale_Indirect (Blas, Four, Alpha => Final);
         when Alpha_In_To       => Add_Scaled_Indirect (Blas, Final, Three, To => Tail);
         when Short_X           => Multiply (Blas, Wide, Three, Result => Tail);
         when Short_Result      => Multiply (Blas, Wide, Three, Result => Tail, Form_Of_A => Transposed);
         when Inner_Lengths     => Multiply (Blas, Wide, Square, Result => Other);
         when Product_Shape     => Multiply (Blas, Square, Wide, Result => Other);
         when Outer_Rows        => Add_Outer_Product (Blas, Four, Four, To => Wide);
         when Outer_Columns     => Add_Outer_Product (Blas, Three, Three, To => Wide);
         when Not_Square        => Solve_Triangular (Blas, Wide, Lower, Tail);
         when Long_System       => Solve_Triangular (Blas, Square, Lower, Four);
         when Vector_In_Place   => Multiply (Blas, Square, Head, Result => Tail);
         when Vector_In_Matrix  => Flat_Algebra.Multiply (Blas, Square, Apart, Result => Row);
         when Matrix_In_Place   => Multiply (Blas, Other, Square, Result => Square);
         when Outer_In_Place    => Flat_Algebra.Add_Outer_Product (Blas, Apart, Row, To => Square);
         when Solve_In_Place    => Solve_Triangular (Blas, Square, Upper, Square);
         when Other_Length      => Of_Two.Forward (Samples);
         when Other_Target      => Of_Two.Inverse (Early, Samples);
         when Same_Count        => Of_Image.Forward (Strip);
         when Other_Volume      => Of_Box.Forward (Upright, Box);
         when Shifted_Transform => Of_Two.Forward (Early, Late);
         when No_Plan           => Freed.Forward (Samples);
         when Whole_Spectrum    => Expect (Real_1D.Plan_For (Three, Samples).Point_Count = 0, "no plan");
         when Other_Spectrum    => Of_Three.Forward (Three, Samples);
         when Other_Signal      => Of_Three.Destructive_Inverse (Early, Four);
         when Odd_Slice         => Of_Three.Destructive_Inverse (Early, Tail);
         when Mixed_Orders      => Expect (Mixed.Plan_For (Fortran, Image, Whole).Point_Count = 0, "no plan");
      end case;
   end Make;

   function Words (Which : Mistake) return String is
     (case Which is
         when Dot_Lengths       => "the shapes do not fit: X has 3 elements, and Y has 4 elements",
         when Axpy_Lengths      => "X has 3 elements, and To has 4 elements",
         when Long_Result       => "Result has 4 elements, and a number on the device has one",
         when Long_Alpha        => "Alpha has 0 elements",
         when No_Largest        => "X is empty",
         when Too_Long          => "A is 2147483648 x 0, and cuBLAS takes no length above 2147483647",
         when No_Handle         => "this cuBLAS handle is empty",
         when Shifted_Axpy      => "To overlaps X",
         when Result_In_X       => "Result overlaps Y",
         when Alpha_In_X        => "X overlaps Alpha",
         when Alpha_In_To       => "To overlaps Alpha",
         when Short_X           => "A is 3 x 4, and X has 3 elements",
         when Short_Result      => "A is 3 x 4 before it is transposed, and Result has 3 elements",
         when Inner_Lengths     => "A is 3 x 4, and B is 3 x 3",
         when Product_Shape     => "the product is 3 x 4, and Result is 3 x 3",
         when Outer_Rows        => "X has 4 elements, and To is 3 x 4",
         when Outer_Columns     => "Y has 3 elements, and To is 3 x 4",
         when Not_Square        => "A is 3 x 4, and a triangular matrix is square",
         when Long_System       => "A is 3 x 3, and X has 4 elements",
         when Vector_In_Place   => "Result overlaps X",
         when Vector_In_Matrix  => "Result overlaps A",
         when Matrix_In_Place   => "Result overlaps B",
         when Outer_In_Place    => "To overlaps Y",
         when Solve_In_Place    => "X overlaps A",
         when Other_Length      => "Item has 3 elements, and the plan is for one that has 2 elements",
         when Other_Target      => "Target has 3 elements",
         when Same_Count        => "Item is 1 x 9, and the plan is for one that is 3 x 3",
         when Other_Volume      => "Source is 4 x 3 x 2, and the plan is for one that is 2 x 3 x 4",
         when Shifted_Transform => "Target overlaps Source in part",
         when No_Plan           => "this plan is empty",
         when Whole_Spectrum    => "so its spectrum has 2 elements, and Spectrum has 3 elements",
         when Other_Spectrum    => "Spectrum has 3 elements, and the plan is for one that has 2",
         when Other_Signal      => "Signal has 4 elements, and the plan is for one that has 3",
         when Odd_Slice         => "cuFFT needs Signal aligned as a complex number",
         when Mixed_Orders      => "only one of Signal and Spectrum has the convention Fortran");
begin
   Freed.Free;
   for Which in Mistake loop
      declare
         procedure Attempt is
         begin
            Make (Which);
         end Attempt;
      begin
         Refusals.Expect_Refusal (Attempt'Access, Saying => Words (Which));
      end;
   end loop;
   Expect (Reals.Read (Four) = Values, "a refused call changes nothing");

   --  Slices that only touch are apart.
   Norm (Blas, Head, Result => Final);
   Expect (abs (Final.Get_Element (Final.First) - Norm (Blas, Head)) < 1.0E-5, "a result beside its operand");
end Refusal_Checks;
