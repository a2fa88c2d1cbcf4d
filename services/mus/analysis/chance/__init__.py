"""The chance to win a game or a match, from public facts only. No numpy: moves use it."""
