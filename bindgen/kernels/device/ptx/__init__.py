"""Turns the PTX of GCC into a module that CUDA can launch."""
