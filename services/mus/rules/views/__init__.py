"""A match and its events, as a viewer may see them."""
