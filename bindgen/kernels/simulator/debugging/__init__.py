"""Lets gdb show Ada's lines and variables while the simulator runs CUDA C."""
