"""Kernels that a project writes in CUDA C."""
