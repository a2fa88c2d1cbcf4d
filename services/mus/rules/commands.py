"""The commands of a match. Cards may come in any spelling."""

import re

from msgspec import Struct

from mus.rules.cards import Cards, Hands
from mus.rules.events import Player, TablePayment
from mus.rules.outcome import Outcome
from mus.rules.terms import Award, Mode
from mus.rules.text import TextRef

NO_SEAT = -1


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Command(Struct, frozen=True, omit_defaults=True, tag_field="type", tag=snake_case):
    pass


class Move(_Command, frozen=True, kw_only=True):
    """Something that one player does. A scribe names the seat; a seat's token implies it."""

    seat: int = NO_SEAT


class Start(_Command, frozen=True):
    mode: Mode
    mano: int = 0
    seats: tuple[str, ...] | None = None
    secret: str | None = None


class Mus(Move, frozen=True):
    pass


class Cut(Move, frozen=True):
    pass


class Discard(Move, frozen=True):
    cards: Cards | None = None
    draws: Cards | None = None
    count: int | None = None


class Declare(Move, frozen=True):
    has: bool


class Pass(Move, frozen=True):
    pass


class Bet(Move, frozen=True):
    stones: int


class Raise(Move, frozen=True):
    stones: int


class Ordago(Move, frozen=True):
    pass


class Accept(Move, frozen=True):
    pass


class Decline(Move, frozen=True):
    for_both: bool = False


class Signal(Move, frozen=True):
    gesture: str
    seen_by: tuple[int, ...] | None = None


class Look(Move, frozen=True):
    toward: int


class Deal(_Command, frozen=True):
    hands: Hands | None = None


class Show(_Command, frozen=True):
    hands: Hands | None = None
    paid: tuple[TablePayment, ...] = ()


class Stones(_Command, frozen=True):
    side: int
    stones: int


class WinGame(_Command, frozen=True):
    side: int


class Undo(_Command, frozen=True):
    reason: TextRef | None = None


class Rule(_Command, frozen=True):
    award: Award
    side: int | None = None
    stones: int | None = None
    about: int | None = None
    reason: TextRef | None = None


class ClaimSeat(_Command, frozen=True):
    seat: int
    entropy: str = ""
    grant: str | None = None


class ReopenSeat(_Command, frozen=True):
    seat: int


class GiveSeatBack(_Command, frozen=True):
    seat: int


class Relieve(_Command, frozen=True):
    """Record that a substitute plays on for a player, in a match that has had its first move."""

    player: str
    substitute: Player


class Substitute(_Command, frozen=True):
    player: str
    substitute: Player


class EnterResult(_Command, frozen=True):
    outcome: Outcome
    reason: TextRef | None = None


class Reopen(_Command, frozen=True):
    reason: TextRef | None = None


class Void(_Command, frozen=True):
    reason: TextRef | None = None


class Settle(_Command, frozen=True):
    final_hash: str


class EraseNames(_Command, frozen=True):
    texts: tuple[TextRef, ...]


Command = (
    Start | Mus | Cut | Discard | Declare | Pass | Bet | Raise | Ordago | Accept | Decline
    | Signal | Look | Deal | Show | Stones | WinGame | Undo | Rule
    | ClaimSeat | GiveSeatBack | ReopenSeat
    | Substitute | Relieve | EnterResult | Reopen | Void | Settle | EraseNames
)  # fmt: skip


def name_of(kind: type[_Command]) -> str:
    """The command's `type` in JSON."""
    return str(kind.__struct_config__.tag)
