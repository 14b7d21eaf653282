--  A child package, with variables that live on the device between launches.

package Arguments.State is
   Count : Integer := 40 with Volatile;

   procedure Bump with CUDA_Global;
   procedure Read (Into : Log_Access) with CUDA_Global;
end Arguments.State;
