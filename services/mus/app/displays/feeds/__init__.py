"""Scores and standings as flat rows, for whatever display a club owns."""
