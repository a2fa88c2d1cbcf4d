"""Pages for screens that nobody touches: the hall's, a table's, and a broadcast's overlay."""
