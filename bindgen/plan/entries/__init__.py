"""The entry of each declaration in the manifest. docs/snapshots.md has the format."""
