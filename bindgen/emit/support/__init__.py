"""Hand-written modules that are copied into every Python package."""
