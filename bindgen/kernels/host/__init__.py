"""The host's side of a build: compiling, linking, and registering the kernels."""
