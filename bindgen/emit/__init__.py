"""Renders a plan into the files of a snapshot. Templates hold layout, never decisions."""
