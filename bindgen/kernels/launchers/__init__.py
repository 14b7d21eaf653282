"""The Python module that launches a fat binary's kernels."""
