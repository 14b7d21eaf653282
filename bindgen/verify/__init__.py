"""Holds a snapshot against the C compiler. Every expected value comes from a compiled C probe.

`questions` lists the facts to compare. For each language a probe, which is a small program, prints its answer
to each of them, in the words of `answers`. `compare` runs the probes, and reports where they differ from C's.
"""
