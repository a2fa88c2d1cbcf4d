"""Read a list of pairs from a spreadsheet or a chat, as people really write it."""
