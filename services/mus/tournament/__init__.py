"""Formats, draws, standings and corrections. Pure."""
