"""Set a tournament up, enter its pairs, run it and read it."""
