"""Reads C headers with libclang and returns the model. No cursor leaves this package."""
