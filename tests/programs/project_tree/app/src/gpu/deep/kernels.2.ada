with Factors;
with Single_Steps;

package body Kernels is
   use type Precision.Real;

   function Average (Left, Right : Integer) return Integer is separate;

   procedure Find (Into : Findings_Access; Large : Integer) is
   begin
      Into.all :=
        (Third   => 1.0 / 3.0,
         Own     => Single_Steps.Next ($OWN),
         Factor  => Factors.Factor,
         Average => Average (Large, Large));
   end Find;
end Kernels;
