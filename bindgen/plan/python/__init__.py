"""Plans the Python modules."""
