package Addition is
   type Vector is array (Natural range <>) of Float;
   type Vector_Access is access all Vector;

   procedure Add (A, B, Sum : Vector_Access) with CUDA_Global;
end Addition;
