--  run_bundle.py expects the numbers of the body's lines that fail.

package Kernel is
   type Fault is (Index, Overflow, Assertion, Own_Exception, Division, Null_Access, Root, Unnoticed, Everywhere);
   Too_Odd : exception;

   procedure Fail (How : Fault; Zero : Integer) with CUDA_Global;
end Kernel;
