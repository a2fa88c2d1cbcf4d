"""A tournament's regulations: what its settings decide, in sentences of the reader's language."""
