"""Builds host and device code on a snapshot on disk. docs/internals.md describes the route."""
