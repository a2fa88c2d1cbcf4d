"""What anyone may see: tournaments, brackets, standings, and the same on paper."""
