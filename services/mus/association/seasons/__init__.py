"""Seasons: points by final rank, over several tournaments."""
