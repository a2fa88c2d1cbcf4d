"""Sign-ups and the entry book: a plain table, until the organiser enters its rows as pairs."""
