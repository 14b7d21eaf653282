"""Builds through gprbuild, which alone decides what a project means."""
