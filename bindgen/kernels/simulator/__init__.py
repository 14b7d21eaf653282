"""What stands in for CUDA and the GPU under --simulate."""
