"""Whose token may cause each type of event. `app/access/roles.py` enforces the same on requests."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from mus.audit.chain import Record
from mus.audit.histories import TournamentStep
from mus.rules import events as m
from mus.rules.outcome import Outcome
from mus.rules.state import Match
from mus.tournament import events as t
from mus.tournament.state import Tournament

GRACE = timedelta(minutes=2)
"""How long a table or a scorer has to take back the slip of the finger that ended a match."""


class Holder(NamedTuple):
    """A kind of token. Whatever is None may be any, or is not known."""

    role: str
    subject: int | str | None = None
    """Its table, pair or seat."""

    match: str | None = None

    def admits(self, token: "Holder") -> bool:
        return all(None in both or both[0] == both[1] for both in zip(self, token, strict=True))


Holders = frozenset[Holder]

CREATORS = frozenset({Holder("admin"), Holder("secretary")})
ORGANISERS = CREATORS | {Holder("organiser")}
STAFF = ORGANISERS | {Holder("scorer")}
WORKERS = frozenset({Holder("worker")})
WRITERS = STAFF | WORKERS | {Holder("table"), Holder("pair"), Holder("seat")}

_MIRRORS: dict[type[t.Event], type[m.Event]] = {
    t.FixtureVoided: m.MatchVoided,
    t.FixtureForfeited: m.ResultEntered,
    t.FixtureCorrected: m.MatchReopened,
}


class Circumstances:
    """What rights depend on in a tournament's history, by match. A friendly has none of it."""

    def __init__(self) -> None:
        self.tables: dict[str, set[int]] = defaultdict(set)
        self.decided_at: dict[str, str] = defaultdict(str)
        self.agreed: dict[str, set[Outcome]] = defaultdict(set)
        self.lone_reports: set[tuple[str, str, Outcome]] = set()
        self.orders: set[tuple[str, type[m.Event], str, str]] = set()
        """What the tournament's rules did to a match, with the actor and time of the request."""

    def follow(self, step: TournamentStep) -> None:
        record = step.record
        match step.event:
            case t.TableAssigned(match, int(table)):
                self.tables[match].add(table)
            case t.ResultReported(match, _, outcome, alone):
                self.agreed[match].update(filter(None, [step.after.fixtures[match].agreed]))
                self.lone_reports.update([(match, record.actor, outcome)] if alone else [])
            case t.FixtureFinished(match) | t.FixtureSettled(match):
                self.decided_at[match] = max(self.decided_at[match], record.at)
            case t.FixtureVoided(match) | t.FixtureForfeited(match) | t.FixtureCorrected(match):
                if not step.is_cause:
                    self.orders.add((match, _MIRRORS[type(step.event)], record.actor, record.at))

    def tables_of(self, match: str) -> Holders:
        return frozenset(Holder("table", table) for table in self.tables.get(match, ()))


class TournamentAct(NamedTuple):
    """The event that records a tournament's command."""

    record: Record
    event: Any
    before: Tournament
    known: Circumstances

    @property
    def pairs(self) -> Holders:
        return frozenset(Holder("pair", p) for p in self.before.fixtures[self.event.match].pairs)

    @property
    def players(self) -> Holders:
        """Those whose moves play the event's match."""
        return self.known.tables_of(self.event.match) | {Holder("seat", None, self.event.match)}


class MatchAct(NamedTuple):
    """The event that records a match's command."""

    record: Record
    event: Any
    before: Match
    changes_result: bool
    """Whether the match had a result, and the command changes it or takes it back."""

    decided_at: str
    known: Circumstances

    @property
    def table(self) -> Holders:
        friendly = self.before.pairs is None
        own = {Holder("table")} if friendly else self.known.tables_of(self.record.stream)
        return ORGANISERS | own

    @property
    def is_ordered(self) -> bool:
        """Whether it follows from a tournament's command, whose actor is checked there."""
        record = self.record
        return (record.stream, type(self.event), record.actor, record.at) in self.known.orders


Right = Callable[[Any], Holders]


def _only(holders: Holders) -> Right:
    return lambda _: holders


_ORGANISER = _only(ORGANISERS)
_WORKER = _only(WORKERS)
FOLLOWS = _only(frozenset())
"""It records no command, so it has the actor of the event that it follows from."""


def _in_grace(decided_at: str, record: Record) -> bool:
    now = datetime.fromisoformat(record.at)
    return bool(decided_at) and now - datetime.fromisoformat(decided_at) <= GRACE


def _own_pair(act: TournamentAct) -> Holders:
    return frozenset({Holder("pair", act.event.pair)})


def _amending_a_pair(act: TournamentAct) -> Holders:
    """A pair or its table may fill in players who had no names, and change nothing else."""
    new, old = act.event, act.before.pairs[act.event.pair]
    kept = (old.name, old.club, old.seed, old.group, old.reserve)
    if not old.unnamed or (new.name, new.club, new.seed, new.group, new.reserve) != kept:
        return ORGANISERS
    tables = (act.known.tables_of(each.id) for each in act.before.path(old.id) if each.live)
    return ORGANISERS.union(_own_pair(act), *tables)


def _beginning(act: TournamentAct) -> Holders:
    return STAFF | WORKERS | act.players | act.pairs


def _finishing(act: TournamentAct) -> Holders:
    fixture, outcome = act.before.fixtures[act.event.match], act.event.outcome
    reported = outcome == fixture.lone_report or outcome == fixture.agreed
    return STAFF | act.players | (act.pairs if reported else frozenset())


def _changing_a_result(act: TournamentAct) -> Holders:
    """A table or a scorer may only take a result back, at once and without voiding any play."""
    event = act.event
    more = isinstance(event, t.FixtureCorrected) and (
        event.outcome or event.void or event.keep_draw
    )
    if more or not _in_grace(act.known.decided_at[event.match], act.record):
        return ORGANISERS
    return STAFF | act.known.tables_of(event.match)


def _opening(act: MatchAct) -> Holders:
    """A fixture's stream is opened by whoever first writes to it."""
    return WRITERS if act.before.pairs else frozenset({Holder("admin")})


def _table(act: MatchAct) -> Holders:
    return act.table


def _own_seat(act: MatchAct) -> Holders:
    return frozenset({Holder("seat", act.event.seat, act.record.stream)})


def _move(act: MatchAct) -> Holders:
    return _own_seat(act) if act.before.mode == "dealt" else act.table


def _claiming(act: MatchAct) -> Holders:
    pairs = act.before.pairs
    return act.table | {Holder("pair", pairs[act.event.seat % 2])} if pairs else act.table


def _undoing(act: MatchAct) -> Holders:
    slip = act.before.ended_by_play and _in_grace(act.decided_at, act.record)
    return act.table if slip or not act.changes_result else ORGANISERS


def _entering_a_result(act: MatchAct) -> Holders:
    if act.is_ordered:
        return WRITERS
    if act.changes_result:
        return ORGANISERS
    match, outcome = act.record.stream, act.event.outcome
    alone = act.before.mode is None and (match, act.record.actor, outcome) in act.known.lone_reports
    pairs = act.before.pairs if alone or outcome in act.known.agreed[match] else None
    return STAFF | act.table | {Holder("pair", pair) for pair in pairs or ()}


def _reopening(act: MatchAct) -> Holders:
    if act.is_ordered:
        return WRITERS
    return STAFF if act.changes_result and _in_grace(act.decided_at, act.record) else ORGANISERS


def _voiding(act: MatchAct) -> Holders:
    return WRITERS if act.is_ordered else ORGANISERS


RIGHTS: dict[type[t.Event] | type[m.Event], Right] = {
    t.TournamentCreated: _only(CREATORS),
    t.TournamentAmended: _ORGANISER,
    t.TournamentStarted: _ORGANISER,
    t.TournamentAdvanced: _ORGANISER,
    t.HatOpened: _ORGANISER,
    t.BallDrawn: _ORGANISER,
    t.BallPutBack: _ORGANISER,
    t.HatPutAway: _ORGANISER,
    t.DrawTakenBack: _ORGANISER,
    t.TextsErased: _ORGANISER,
    t.TokensGranted: _ORGANISER,
    t.TokensRevoked: _ORGANISER,
    t.QualifiersNoted: _ORGANISER,
    t.PairEntered: _ORGANISER,
    t.PairWithdrawn: _ORGANISER,
    t.PairReinstated: _ORGANISER,
    t.PairRemoved: _ORGANISER,
    t.PairRestored: _ORGANISER,
    t.PlayerReplaced: _ORGANISER,
    t.TieDecided: _ORGANISER,
    t.TieReopened: _ORGANISER,
    t.PairsSwapped: _ORGANISER,
    t.FixturePlaced: _ORGANISER,
    t.StageDated: _ORGANISER,
    t.ClockSet: _ORGANISER,
    t.ClockPutBack: _ORGANISER,
    t.AttendanceNoted: _ORGANISER,
    t.ResultUpheld: _ORGANISER,
    t.FixtureReplaced: _ORGANISER,
    t.PairAmended: _amending_a_pair,
    t.DateProposed: _own_pair,
    t.ResultReported: _own_pair,
    t.FixtureBegun: _beginning,
    t.FixtureFinished: _finishing,
    t.FixtureResumed: _changing_a_result,
    t.FixtureCorrected: _changing_a_result,
    t.FixtureReset: _only(STAFF),
    t.FixtureSettled: _WORKER,
    t.TimeReached: _WORKER,
    t.DrawnByHand: FOLLOWS,
    t.TournamentRanked: FOLLOWS,
    t.TournamentFinished: FOLLOWS,
    t.TournamentReopened: FOLLOWS,
    t.StageDrawn: FOLLOWS,
    t.StageUndrawn: FOLLOWS,
    t.StageRanked: FOLLOWS,
    t.StageReopened: FOLLOWS,
    t.RoundDrawn: FOLLOWS,
    t.RoundUndrawn: FOLLOWS,
    t.PairAdmitted: FOLLOWS,
    t.QualifiersChanged: FOLLOWS,
    t.DrawKept: FOLLOWS,
    t.FixtureScheduled: FOLLOWS,
    t.DateAgreed: FOLLOWS,
    t.TableAssigned: FOLLOWS,
    t.AdvancementKept: FOLLOWS,
    t.FixtureForfeited: FOLLOWS,
    t.FixtureVoided: FOLLOWS,
    m.MatchOpened: _opening,
    m.MatchStarted: _table,
    m.SwitchedToTally: _table,
    m.CardsDealt: _table,
    m.HandsShown: _table,
    m.StonesTallied: _table,
    m.GameTallied: _table,
    m.SignalUndone: _table,
    m.MusCalled: _move,
    m.MusCut: _move,
    m.Discarded: _move,
    m.Declared: _move,
    m.Passed: _move,
    m.BetMade: _move,
    m.BetRaised: _move,
    m.OrdagoCalled: _move,
    m.BetAccepted: _move,
    m.BetDeclined: _move,
    m.SignalMade: _move,
    m.Looked: _move,
    m.SeatClaimed: _claiming,
    m.SeatGivenBack: _own_seat,
    m.Undone: _undoing,
    m.ResultEntered: _entering_a_result,
    m.MatchReopened: _reopening,
    m.MatchVoided: _voiding,
    m.SeatReopened: _ORGANISER,
    m.RulingMade: _ORGANISER,
    m.NamesErased: _ORGANISER,
    m.PlayerSubstituted: _only(STAFF),
    # Copied from the tournament by the next write that lets the match take it.
    m.PlayerRelieved: _only(WRITERS),
    m.MatchSettled: _WORKER,
    m.PhaseBegun: FOLLOWS,
    m.ManoMoved: FOLLOWS,
    m.StockReshuffled: FOLLOWS,
    m.CardsDrawn: FOLLOWS,
    m.RoundClosed: FOLLOWS,
    m.DeclarationContradicted: FOLLOWS,
    m.StonesPaid: FOLLOWS,
    m.DealEnded: FOLLOWS,
    m.GameWon: FOLLOWS,
    m.VacaWon: FOLLOWS,
    m.GameBegun: FOLLOWS,
    m.MatchEnded: FOLLOWS,
    m.AwardRevoked: FOLLOWS,
}
"""Every type of event. One that follows from a command needs only that command's actor."""
