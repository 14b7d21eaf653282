"""The device's side of a build: what the kernels reach, what is refused, and the fat binary."""
