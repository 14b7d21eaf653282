package Empty is
   procedure Kernel with CUDA_Global;
end Empty;
