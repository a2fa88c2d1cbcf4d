"""The game of Mus: cards, betting, the count and the match. Pure."""
