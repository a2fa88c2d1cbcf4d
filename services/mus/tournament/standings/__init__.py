"""Rank the pairs: of a group, of a stage, and of the whole tournament."""
