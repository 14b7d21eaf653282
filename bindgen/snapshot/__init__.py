"""A snapshot on disk: making it, storing it, and comparing it."""
