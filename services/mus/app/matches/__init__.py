"""Play a match, enter or correct its result, and read it."""
