"""CUDA and C bindings for Ada and Python. The command line is the interface; the modules are private."""

__version__ = "1.0.0"
__all__ = ["__version__"]
