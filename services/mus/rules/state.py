"""A match as it stands. Nothing here grows with the number of moves but the steps to undo."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeVar

from msgspec import Struct

from mus.rules.cards import STOCK_SIZE, Cards, Hands
from mus.rules.events import (
    DeclarationContradicted,
    Discarded,
    Event,
    Player,
    RoundClosed,
    SignalMade,
    StonesPaid,
)
from mus.rules.outcome import Outcome, Score
from mus.rules.ruleset import Ruleset
from mus.rules.terms import ROUNDS, DealEnding, Mode, Phase, Round

T = TypeVar("T")
Status = Literal["scheduled", "playing", "finished", "settled", "void"]
Declarations = tuple[bool | None, ...]

NOBODY = (None, None, None, None)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def add(score: Score, side: int, amount: int) -> Score:
    return (score[0], score[1] + amount) if side else (score[0] + amount, score[1])


def substituted(players: tuple[Player, ...], leaving: str, coming: Player) -> tuple[Player, ...]:
    return tuple(coming if player.id == leaving else player for player in players)


class Relief(Struct, frozen=True):
    """A change of player after a match's first move."""

    player: Player
    substitute: Player


def relieved(players: tuple[Player, ...], reliefs: tuple[Relief, ...]) -> tuple[Player, ...]:
    """Who is in each seat after these changes."""
    for relief in reliefs:
        players = substituted(players, relief.player.id, relief.substitute)
    return players


def _present(part: T | None, name: str) -> T:
    if part is None:
        raise ValueError(f"the match has no {name} at this point")
    return part


class Betting(Struct, frozen=True):
    players: tuple[int, ...]
    """Those in the round who have not declined, from mano on."""

    bettor: int | None = None
    stake: int = 0
    ordago: bool = False
    forfeit: int = 0
    """What declining would cost, without any deje."""

    raised: bool = False
    """Whether the last bet or órdago came on top of another."""


class Deal(Struct, frozen=True):
    number: int
    mano: int
    hands: Hands
    waiting: tuple[int, ...]
    """The seats still to speak in this phase, from mano on."""

    phase: Phase = "mus"
    last_call: Event | None = None

    stock: Cards = ()
    stock_size: int = STOCK_SIZE
    pile: Cards = ()
    """The known discards since the last shuffle."""

    reshuffles: int = 0
    discards: tuple[Discarded | None, ...] = NOBODY
    """Each seat's part in the latest exchange of cards."""

    pares: Declarations = NOBODY
    juego: Declarations = NOBODY
    betting: Betting | None = None
    rounds: tuple[RoundClosed, ...] = ()

    shown: bool = False
    contradictions: tuple[DeclarationContradicted, ...] = ()
    payments: tuple[StonesPaid, ...] = ()
    ending: DealEnding | None = None
    reopened: tuple[int, ...] = ()
    """The seats that were reopened during this deal, whose cards two people may have seen."""

    @property
    def current_betting(self) -> Betting:
        return _present(self.betting, "betting")

    @property
    def round(self) -> Round:
        return _present(self.phase if self.phase in ROUNDS else None, "round")

    def declared(self, round: str) -> Declarations:
        return self.pares if round == "pares" else self.juego


class AwardedGame(Struct, frozen=True):
    side: int
    after: int
    """How many games had been played out by then."""


class Scoresheet(Struct, frozen=True):
    stones: Score = (0, 0)
    games: Score = (0, 0)
    """In the current vaca."""

    finished_games: tuple[Score, ...] = ()
    finished_vacas: tuple[Score, ...] = ()
    awards: tuple[AwardedGame, ...] = ()

    @property
    def awarded(self) -> Score:
        """How many games the referee gave each side."""
        to_second = sum(award.side for award in self.awards)
        return len(self.awards) - to_second, to_second

    def revocable(self, side: int) -> int | None:
        """The place in `awards` of the side's latest award, if it is in the current vaca."""
        closed = sum(map(sum, self.finished_vacas))
        open_ = (n for n, award in enumerate(self.awards) if award.after + n >= closed)
        return max((n for n in open_ if self.awards[n].side == side), default=None)


class Dealer(Struct, frozen=True):
    """What the service needs to deal."""

    commitment: str
    secret: str
    entropy: tuple[str | None, ...] = NOBODY
    claimed: tuple[bool, ...] = (False, False, False, False)


class Gestures(Struct, frozen=True):
    """One seat's private part in the signalling."""

    toward: int
    signals: tuple[SignalMade, ...] = ()
    """The latest that it made or saw in this deal."""

    this_deal: int = 0
    this_match: int = 0


@dataclass(frozen=True, slots=True)
class Step:
    """A command that `undo` or `reopen` can take back.

    `before` leads on to every earlier step, so comparing or printing it would recurse without end.
    """

    before: Match = field(compare=False, repr=False)
    seq: int
    hidden: bool
    public_steps: int


class Match(Struct, frozen=True):
    rules: Ruleset
    players: tuple[Player, ...]
    tournament: str | None
    pairs: tuple[str, str] | None
    engine: int
    seq: int = 1

    mode: Mode | None = None
    mano: int = 0
    """Of the next deal."""

    deals: int = 0
    ever_cut: bool = False
    score: Scoresheet = Scoresheet()
    deal: Deal | None = None
    last_deal: Deal | None = None
    last_deal_counts: bool = False
    """Whether the last deal's stones are still on the table, to be returned by a redeal."""

    dealer: Dealer | None = None
    gestures: tuple[Gestures, ...] = (Gestures(2), Gestures(3), Gestures(0), Gestures(1))
    last_step: Step | None = None
    last_verdict: Step | None = None
    """What gave the match its result; or else the latest ruling, if nobody has played since."""

    moved: bool = False
    reliefs: tuple[Relief, ...] = ()

    outcome: Outcome | None = None
    ended_by_play: bool = False
    revision: int = 0
    settled_revision: int = 0
    void: bool = False

    @property
    def status(self) -> Status:
        if self.void:
            return "void"
        if self.outcome is not None:
            return "settled" if self.settled_revision == self.revision else "finished"
        return "scheduled" if self.mode is None else "playing"

    @property
    def target(self) -> int:
        """The stones that win the game in play."""
        game = len(self.score.finished_games) + len(self.score.awards) + 1
        return self.rules.target_of(game, self.score.finished_vacas)

    @property
    def current_deal(self) -> Deal:
        return _present(self.deal, "deal")

    @property
    def current_dealer(self) -> Dealer:
        return _present(self.dealer, "dealer")

    @property
    def over(self) -> bool:
        return self.void or self.outcome is not None

    @property
    def takes_substitutes(self) -> bool:
        return not (self.moved or self.over)

    def can_relieve(self, player: str) -> bool:
        seated = relieved(self.players, self.reliefs)
        return not self.over and any(each.id == player for each in seated)

    @property
    def in_mus_corrido(self) -> bool:
        """Whether mano is still to be found by the first cut, even if the deal was given again."""
        return self.rules.mus_corrido and not self.ever_cut
