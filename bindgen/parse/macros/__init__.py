"""Gives signatures to the macros that are no constants, so that the C shim can call them. See passes.py."""
