"""Holds a snapshot against the C compiler. Every expected value comes from a compiled C probe."""
