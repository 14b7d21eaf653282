--  A kernel in Ada calls functions of the project's CUDA C, and CUDA's own.

with CUDA.Runtime_Api;
with Expectations; use Expectations;
with Helpers_Cu;
with Kernels;      use Kernels;

procedure Main is
   Found : constant Results_Access := new Results;
begin
   pragma CUDA_Execute (Compute (1.0, Found), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   Expect (Found.Scaled = 7.0, "a function with numbers");
   Expect (Found.Swapped = (2.0, 1.0), "a pointer to a struct");
   Expect (Found.Wide = (2.0, 6.0), "a struct by value, and a reference");
   Expect (Found.Doubled = 3.0, "a template");
   Expect (abs (Found.Error_Function - 0.8427008) < 1.0e-6, "erff");
   Expect (Found.Ones = 32, "__popc");
   Expect (Found.Smaller = -1 and Found.Sum = 1.0, "overloaded names");
   Expect (Found.Width = 32 and Found.Added = 3.0, "pointers to const");
   Expect (Found.Square = (2**40 + 1)**2, "128 bits");
   Expect (Found.Kinds = (1, 2, 3, 4, 5), "overloads for types of one size");
   Expect (Found.Quad_Sum = 10.0, "an aligned struct");
   Expect (Found.Largest = 10.0, "a reference as a result");

   pragma CUDA_Execute (Helpers_Cu.Clear (Found.Sum'Access), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   Expect (Found.Sum = 0.0, "the file's own kernel");
   Conclude ("imports");
end Main;
