"""The programs that gprbuild runs in place of its compiler, its linker and its library builder.

All three are the command `bindgen`. cuda_kernels.gpr names them for plain gprbuild, and `bindgen build`
does so for every project through gprbuild's configuration.
"""
