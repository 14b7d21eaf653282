"""What the idiomatic layers of both languages share: names, roles and error types."""
