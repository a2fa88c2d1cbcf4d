"""Whoever holds tournaments year after year, and the people who play in them. Pure."""
