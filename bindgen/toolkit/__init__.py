"""Where a CUDA toolkit is: on this machine, or in NVIDIA's wheels."""
