"""The programs that a build runs: GNAT and NVIDIA's tools."""
