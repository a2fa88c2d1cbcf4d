"""Serve scores to screens: live streams and flat feeds."""
