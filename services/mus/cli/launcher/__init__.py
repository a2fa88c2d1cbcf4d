"""Finds, starts, watches and stops the real servers that one data folder needs."""
