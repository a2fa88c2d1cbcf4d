"""The game's own words, its seats, and the limits of a match."""

from typing import Literal

Mode = Literal["dealt", "scribed", "tally"]
Round = Literal["grande", "chica", "pares", "juego", "punto"]
Phase = Literal["mus", "discard", "grande", "chica", "pares", "juego", "punto", "show", "ruling"]
Award = Literal["stones", "game", "match", "redeal", "note", "revoke_game"]
RoundEnding = Literal["passed", "unheld", "unopposed", "declined", "accepted", "ordago"]
DealEnding = Literal["counted", "ordago", "target", "ruled", "redealt", "abandoned"]
PaidFor = Literal[
    "declined", "passed", "unopposed", "accepted", "ordago",
    "par", "medias", "duples", "juego", "31", "punto",
    "table", "tally", "game", "ruling", "redeal", "deje",
]  # fmt: skip

MODES: tuple[Mode, ...] = ("dealt", "scribed", "tally")
ROUNDS: tuple[Round, ...] = ("grande", "chica", "pares", "juego", "punto")
AWARDS: tuple[Award, ...] = ("stones", "game", "match", "redeal", "note", "revoke_game")
SEATS = (0, 1, 2, 3)
SIDES = (0, 1)

# Stored matches are checked against these limits, so they may be raised but never lowered.
MAX_STONES = 10_000
MAX_GAMES = 20
MAX_PUBLIC_EVENTS = 50_000
# Signals and looks are counted seat by seat: a shared limit would tell of the others' signals.
MAX_GESTURES_A_DEAL = 10_000
MAX_GESTURES_A_MATCH = 25_000

_ORDERS = tuple(SEATS[mano:] + SEATS[:mano] for mano in SEATS)


def speaking_order(mano: int) -> tuple[int, ...]:
    return _ORDERS[mano]


def side_of(seat: int) -> int:
    return seat % 2


def partner_of(seat: int) -> int:
    return (seat + 2) % 4


def seat_after(seat: int) -> int:
    return (seat + 1) % 4
