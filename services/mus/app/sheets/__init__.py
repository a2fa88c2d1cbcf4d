"""Spreadsheets in and out: entry lists as people have them, standings and results as files."""
