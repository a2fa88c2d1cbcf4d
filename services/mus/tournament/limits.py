"""How large a tournament may be: today, and in a stored history."""

from msgspec import Struct

MAX_PAIRS = 1024
MAX_MATCHES = 20_000
MAX_STAGES = 16
MAX_SOURCES = 32
MAX_GROUPS = MAX_PAIRS // 2
MAX_TABLES = 1024
MAX_LEGS = 20
MAX_ROUNDS = 1000
MAX_LIVES = 20
MAX_TIERS = 64
MAX_CYCLES = 100


class Limits(Struct, frozen=True):
    pairs: int
    matches: int
    stages: int
    tables: int
    legs: int
    rounds: int
    lives: int
    tiers: int = MAX_TIERS
    cycles: int = MAX_CYCLES


CEILING = Limits(
    pairs=1024,
    matches=40_000,
    stages=16,
    tables=1024,
    legs=20,
    rounds=1000,
    lives=20,
    tiers=64,
    cycles=100,
)
"""What a stored history is held to: at least the most that any release has allowed.

Never lower it. Matches have room to spare, because a stage may outgrow its plan a little.
"""


def today() -> Limits:
    return Limits(MAX_PAIRS, MAX_MATCHES, MAX_STAGES, MAX_TABLES, MAX_LEGS, MAX_ROUNDS, MAX_LIVES)
