"""Use cases and access rules: they join the pure parts to the store."""
