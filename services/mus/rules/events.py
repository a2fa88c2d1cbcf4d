"""The events of a match. They are stored, so they only ever gain optional fields.

Each command is recorded by one event, which the events that it caused then follow. What may be
seen of each while the match is on is declared in `views/disclosure.py`.
"""

from msgspec import Struct

from mus.rules.cards import Cards, Hands
from mus.rules.outcome import Outcome, Score
from mus.rules.ruleset import Ruleset
from mus.rules.terms import Award, DealEnding, Mode, PaidFor, Phase, Round, RoundEnding
from mus.rules.text import TextRef


class Player(Struct, frozen=True):
    id: str
    name: TextRef


class TablePayment(Struct, frozen=True):
    """What a table paid for a round whose hands the scribe missed."""

    round: Round
    side: int
    stones: int | None = None
    """May be left out where the betting alone fixes it."""


class Event(Struct, frozen=True):
    pass


class MatchOpened(Event, frozen=True):
    rules: Ruleset
    players: tuple[Player, ...]
    tournament: str | None = None
    pairs: tuple[str, str] | None = None
    engine: int = 1
    """The version of the rules engine that decides this match. New ones use `match_opened`."""

    grant: str | None = None
    """The id of a friendly's table token."""


class MatchStarted(Event, frozen=True):
    mode: Mode
    mano: int
    seats: tuple[str, ...]
    commitment: str | None = None
    secret: str | None = None


class PlayerRelieved(Event, frozen=True):
    """A substitute took over after the first move. The seat keeps the name that began in it."""

    player: str
    substitute: Player


class PlayerSubstituted(Event, frozen=True):
    """A substitute took a seat before any move, in a match that was already opened."""

    player: str
    substitute: Player


class SwitchedToTally(Event, frozen=True):
    pass


class SeatClaimed(Event, frozen=True, omit_defaults=True):
    seat: int
    entropy: str
    grant: str | None = None
    """The id of the token that was given for the seat."""


class SeatReopened(Event, frozen=True):
    seat: int


class SeatGivenBack(Event, frozen=True):
    """Its holder freed the seat before the first deal."""

    seat: int


class CardsDealt(Event, frozen=True):
    number: int
    mano: int
    hands: Hands
    stock: Cards | None = None
    """Known only when the service deals."""


class PhaseBegun(Event, frozen=True):
    phase: Phase


class ManoMoved(Event, frozen=True):
    mano: int


class MusCalled(Event, frozen=True):
    seat: int


class MusCut(Event, frozen=True):
    seat: int


class Discarded(Event, frozen=True):
    seat: int
    count: int
    cards: Cards | None = None
    draws: Cards | None = None
    """As a scribe saw them. The service's own draws are `CardsDrawn`."""


class StockReshuffled(Event, frozen=True):
    stock: Cards | None = None


class CardsDrawn(Event, frozen=True):
    seat: int
    count: int
    cards: Cards


class Declared(Event, frozen=True):
    seat: int
    round: Round
    has: bool
    unasked: bool = False
    """Read from a known hand, not spoken."""


class Passed(Event, frozen=True):
    seat: int
    round: Round


class BetMade(Event, frozen=True):
    seat: int
    round: Round
    stones: int


class BetRaised(Event, frozen=True):
    seat: int
    round: Round
    stones: int


class OrdagoCalled(Event, frozen=True):
    seat: int
    round: Round


class BetAccepted(Event, frozen=True):
    seat: int
    round: Round


class BetDeclined(Event, frozen=True):
    seat: int
    round: Round
    for_both: bool = False


class RoundClosed(Event, frozen=True):
    round: Round
    ending: RoundEnding
    stake: int = 0
    """The stones accepted."""

    side: int | None = None
    """The side that has the round whatever the cards."""


class SignalMade(Event, frozen=True):
    seat: int
    gesture: str
    seen_by: tuple[int, ...]


class Looked(Event, frozen=True):
    seat: int
    toward: int


class HandsShown(Event, frozen=True):
    hands: Hands
    paid: tuple[TablePayment, ...] = ()
    unasked: bool = False


class DeclarationContradicted(Event, frozen=True):
    seat: int
    round: Round
    declared: bool


class StonesTallied(Event, frozen=True):
    side: int
    stones: int


class GameTallied(Event, frozen=True):
    side: int


class StonesPaid(Event, frozen=True):
    """A side got stones. No other event moves any, so these add up to the score."""

    side: int
    stones: int
    due: int
    """What was owed; `stones` is less where the target, or zero, cut it short."""

    reason: PaidFor
    round: Round | None = None
    seat: int | None = None
    """Whose hand earned it, if a hand did."""

    verified: bool = True
    """False if the table paid for hands that nobody recorded."""


class DealEnded(Event, frozen=True):
    number: int
    ending: DealEnding
    next_mano: int


class GameWon(Event, frozen=True):
    side: int
    stones: Score | None
    """None if the referee awarded the game."""


class VacaWon(Event, frozen=True):
    side: int
    games: Score


class GameBegun(Event, frozen=True):
    """The stones go back to nothing, and after a vaca the games too."""

    new_vaca: bool = False


class MatchEnded(Event, frozen=True):
    outcome: Outcome
    by_play: bool


class Undone(Event, frozen=True):
    about: int
    """The `seq` of the event that recorded the command taken back."""

    reason: TextRef | None = None


class SignalUndone(Event, frozen=True):
    """A signal was taken back. This is as hidden as the signal."""

    reason: TextRef | None = None


class RulingMade(Event, frozen=True):
    award: Award
    side: int | None = None
    stones: int | None = None
    about: int | None = None
    reason: TextRef | None = None


class ResultEntered(Event, frozen=True):
    outcome: Outcome
    reason: TextRef | None = None


class MatchReopened(Event, frozen=True):
    """The result, or else the latest ruling, was taken back."""

    reach: int
    """How many public events back the command lies that is taken back."""

    reason: TextRef | None = None


class AwardRevoked(Event, frozen=True):
    """The latest game awarded to this side no longer counts."""

    side: int


class MatchVoided(Event, frozen=True):
    reason: TextRef | None = None


class MatchSettled(Event, frozen=True):
    revision: int
    final_hash: str


class NamesErased(Event, frozen=True):
    texts: tuple[TextRef, ...]


EVENT_TYPES: tuple[type[Event], ...] = tuple(Event.__subclasses__())
HIDDEN_TYPES: frozenset[type[Event]] = frozenset({SignalMade, Looked, SignalUndone})


def is_public(event: Event) -> bool:
    """Whether the event counts in `seq`. That alone shows nobody anything of it."""
    return type(event) not in HIDDEN_TYPES


def ends_deal(event: Event) -> bool:
    return type(event) is DealEnded
