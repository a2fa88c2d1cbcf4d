"""Odds, win chance, luck and style. Pure: it reads history and never changes it."""
