"""Plans the Ada packages."""
