"""Loads TOML rules and decides filters, names and roles, remembering which rule decided what."""
