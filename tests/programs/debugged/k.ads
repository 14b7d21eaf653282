package K is
   type Vector is array (Integer range <>) of Float;
   type Vector_Access is access all Vector;

   Counter : Integer := 100;
   Unused  : Integer := 200;

   procedure Run (Given : Integer; V : Vector_Access) with CUDA_Global;
   procedure Exchange with CUDA_Global;
end K;
