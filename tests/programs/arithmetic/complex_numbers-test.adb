with CUDA.Runtime_Api;
with Expectations; use Expectations;

procedure Complex_Numbers.Test is
   Z     : constant Complex := (3.0, 4.0);
   Found : constant Results_Access := new Results;
begin
   pragma CUDA_Execute (Compute (Z, 3, Found), 1, 1);
   CUDA.Runtime_Api.Device_Synchronize;
   Expect (Found.Product = (11.0, -2.0), "a complex product");
   Expect (Found.Quotient = (2.0, -1.5), "a complex quotient");
   Expect (Found.Power = (-117.0, 44.0), "a complex power");
   Expect (Found.From_Table = (0.0, -1.0), "a table of complex constants");
   Expect (Found.Half_Assigned = (3.0, 3.0), "an assignment to the imaginary part");
   Expect (Found.From_Packed = (4.0, 3.0), "a misaligned complex number");
   Expect (Found.Long_Root.Re = 2.0 and Found.Long_Root.Im = 1.0, "a complex square root");
   Expect (Found.Is_Equal and Found.Is_Different, "complex equality");
end Complex_Numbers.Test;
