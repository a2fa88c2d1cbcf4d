"""A hand's exact odds in each round.

`question` needs no numpy. The other modules do, so import `rounds` only where it is used.
"""
