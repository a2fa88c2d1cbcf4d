"""The text record of a match, which a player can read and type. See docs/record.md."""
