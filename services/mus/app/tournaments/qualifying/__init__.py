"""Enter the pairs that qualified in other tournaments, and follow corrections there."""
