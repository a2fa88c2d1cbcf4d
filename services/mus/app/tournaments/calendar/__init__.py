"""When the matches are played: the rounds' dates, a match's own, warnings and feeds."""
