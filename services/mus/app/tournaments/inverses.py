"""For each thing that an organiser does, the work that puts it back as it was."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.corrections import Correction
from mus.app.matches.reopening import reopen
from mus.app.matches.writer import MatchWriter
from mus.app.tournaments import pairs
from mus.app.tournaments.requests import Reinstatement
from mus.app.tournaments.signups import entering
from mus.rules.commands import EnterResult, Rule
from mus.rules.refusal import Conflict
from mus.rules.ruleset import RuleOptions
from mus.rules.state import Match
from mus.rules.text import TextRef
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.clashes import dated_matches
from mus.tournament.diary import round_date
from mus.tournament.fixture import Fixture
from mus.tournament.pair import Pair
from mus.tournament.round_clock import ClockKey
from mus.tournament.state import Tournament
from mus.tournament.timetable import as_date


class MatchDeed(Struct, frozen=True):
    """What one request did to a match."""

    before: Match
    after: Match
    playable: str
    """The match's id, or that of the match which replaced it."""


class TournamentDeed(Struct, frozen=True):
    """What one request did to a tournament."""

    before: Tournament
    after: Tournament
    events: Sequence[e.Event]


class Undoing(Struct, frozen=True):
    """The work in hand, and the organiser's reason and consent."""

    unit: UnitOfWork
    consent: Correction
    rehearsed: bool = False
    """Whether only the effect is wanted. Events are then dropped, but other writes would stay."""

    @property
    def writer(self) -> TournamentWriter:
        return TournamentWriter(self.unit)

    def reason(self) -> TextRef:
        return self.unit.text(self.consent.reason or "")


Inverse = Callable[[Undoing], None]


def of_match(deed: MatchDeed) -> Inverse | None:
    """Put back the result that there was, or take back a first result or a ruling."""
    before, after = deed.before, deed.after
    if before.outcome:
        changed = after.void or after.outcome != before.outcome
        return (lambda it: _enter_again(it, deed)) if changed else None
    if after.last_verdict and after.last_verdict.seq > before.seq:
        return lambda it: _reopen(it, deed)
    return None


def of_tournament(deed: TournamentDeed) -> Inverse | None:
    cause = deed.events[0]
    inverse = _BY_CAUSE.get(type(cause))
    return (lambda it: inverse(it, deed, cause)) if inverse else None


def _require_unchanged(then: object, now: object) -> None:
    if then != now:
        raise Conflict("changed_since", "this has changed since, so it cannot simply be undone")


def _enter_again(it: Undoing, deed: MatchDeed) -> None:
    writer = MatchWriter(it.unit, deed.playable)
    now = writer.found.match
    if deed.after.void:
        _require_unchanged("scheduled", now.status)
    else:
        _require_unchanged((deed.after.outcome, deed.after.score), (now.outcome, now.score))
    assert deed.before.outcome is not None
    writer.decide(EnterResult(deed.before.outcome, it.reason()), it.consent)


def _reopen(it: Undoing, deed: MatchDeed) -> None:
    writer, awards = MatchWriter(it.unit, deed.playable), deed.after.score.awards
    now, verdict = writer.found.match, deed.after.last_verdict
    _require_unchanged(deed.after.revision, now.revision)
    if now.last_verdict and verdict and now.last_verdict.seq == verdict.seq:
        # Each game awarded for lateness is a ruling of its own.
        while not now.void and now.last_verdict and now.last_verdict.seq > deed.before.seq:
            reopen(it.unit, deed.playable, it.consent)
            now = writer.found.match
        return
    # Play has gone on, so only an awarded game can still be picked out of it.
    given = awards[len(deed.before.score.awards) :]
    _require_unchanged((True, awards), (bool(given), now.score.awards))
    for award in given:
        writer.decide(Rule("revoke_game", award.side, reason=it.reason()))


def _remove_entered(it: Undoing, deed: TournamentDeed, _: e.PairEntered) -> None:
    entered = [event.pair for event in deed.events if isinstance(event, e.PairEntered)]
    if not it.rehearsed:
        entering.take_back(it.unit, it.writer, set(entered))
    for pair in reversed(entered):
        pairs.remove(pair, it.unit, it.writer)


def _remove(it: Undoing, _: TournamentDeed, event: e.PairRestored) -> None:
    pairs.remove(event.pair, it.unit, it.writer)


def _restore(it: Undoing, _: TournamentDeed, event: e.PairRemoved) -> None:
    it.writer.decide(c.RestorePair(event.pair))


def _as_it_was(it: Undoing, deed: TournamentDeed, pair: str) -> Pair:
    """The pair before the deed, provided that nothing else has changed it since."""
    then, now = deed.after.pairs[pair], it.writer.state.pair(pair)
    _require_unchanged(replace(then, walkovers=()), replace(now, walkovers=()))
    return deed.before.pairs[pair]


def _amend_pairs(it: Undoing, deed: TournamentDeed, _: e.PairAmended) -> None:
    """Seeding amends many pairs, and may change the kind of draw."""
    for event in deed.events:
        if isinstance(event, e.PairAmended):
            _amend_pair(it, deed, event)
        elif isinstance(event, e.TournamentAmended):
            _amend(it, deed, event)


def _amend_pair(it: Undoing, deed: TournamentDeed, event: e.PairAmended) -> None:
    was = _as_it_was(it, deed, event.pair)
    names = was.players[0].name, was.players[1].name
    details, reserve = (was.name, was.club, was.seed), was.reserve.name if was.reserve else None
    it.writer.decide(c.AmendPair(was.id, *details, names, reserve, was.unnamed, was.group))


def _reinstate(it: Undoing, deed: TournamentDeed, event: e.PairWithdrawn) -> None:
    was = _as_it_was(it, deed, event.pair)
    back = Reinstatement(**asdict(it.consent), replay=not was.withdrawn)
    pairs.reinstate(was.id, back, it.unit, it.writer)
    if was.withdrawn:  # It had left already, and the deed only added a penalty.
        _withdraw_as(it, was)


def _withdraw(it: Undoing, deed: TournamentDeed, event: e.PairReinstated) -> None:
    _withdraw_as(it, _as_it_was(it, deed, event.pair))


def _withdraw_as(it: Undoing, was: Pair) -> None:
    penalties = was.annulled, was.disqualified
    it.writer.decide(c.Withdraw(was.id, it.reason(), *penalties, it.consent.void))


def _bring_back(it: Undoing, deed: TournamentDeed, event: e.PlayerReplaced) -> None:
    was, leaving = _as_it_was(it, deed, event.pair), event.substitute.id
    name = next(player.name for player in was.players if player.id == event.player)
    seated = tuple(m for m in event.matches if it.writer.state.fixtures[m].seats(leaving))
    it.writer.decide(c.ReplacePlayer(was.id, leaving, name, it.reason(), seated, event.player))
    if was.reserve and was.reserve.id == leaving:
        it.writer.decide(c.AmendPair(was.id, reserve=was.reserve.name))


def _swap_back(it: Undoing, deed: TournamentDeed, event: e.PairsSwapped) -> None:
    now = it.writer.state.drawn.get(event.stage)
    _require_unchanged(deed.after.drawn[event.stage].draw, now and now.draw)
    it.writer.decide(c.SwapPairs(event.pairs, it.reason(), event.stage))


def _reopen_tie(it: Undoing, deed: TournamentDeed, event: e.TieDecided) -> None:
    """Take the order back. If it replaced another, that one counts again."""
    now = it.writer.state.drawn.get(event.stage)
    _require_unchanged(deed.after.drawn[event.stage].tie_orders, now and now.tie_orders)
    it.writer.decide(c.ReopenTie(event.stage, event.order, it.reason(), it.consent.void))


def _undraw(it: Undoing, deed: TournamentDeed, _: e.Event) -> None:
    """Take back every draw that the deed made: a stage may come with its consolation."""
    now = it.writer.state
    _require_unchanged((deed.after.draws, deed.after.redraws), (now.draws, now.redraws))
    for stage, round_ in reversed(now.draws[len(deed.before.draws) :]):
        named = (now.fixtures[match] for match in it.consent.void if match in now.fixtures)
        void = tuple(f.id for f in named if f.stage == stage and round_ in (None, f.round))
        it.writer.decide(c.Undraw(it.reason(), void))


def _amend(it: Undoing, deed: TournamentDeed, event: e.TournamentAmended) -> None:
    changed = {name: new for name, new in asdict(event).items() if new is not None}
    _require_unchanged(changed, {name: getattr(it.writer.state, name) for name in changed})
    old = {name: getattr(deed.before, name) for name in changed}
    if "rules" in old:
        old["rules"] = cast(RuleOptions, asdict(deed.before.rules))
    it.writer.decide(c.Amend(**old))


def _place(it: Undoing, deed: TournamentDeed, event: e.FixturePlaced) -> None:
    was, then = deed.before.fixtures[event.match], deed.after.fixtures[event.match]
    now = it.writer.state.fixtures[event.match]
    _require_unchanged(*((each.listed_table, each.scheduled_at) for each in (then, now)))
    _place_as(it, was)


def _place_as(it: Undoing, was: Fixture) -> None:
    now = as_date(it.unit.now)
    it.writer.decide(c.PlaceFixture(was.id, was.listed_table, was.scheduled_at, now, was.booked))


def _date_stage(it: Undoing, deed: TournamentDeed, event: e.StageDated) -> None:
    """Put the earlier timetables back, and the dates and bookings that the new one took away."""
    before, stage = deed.before, event.stage
    _require_unchanged(event.timetables, it.writer.state.diary.timetables[stage])
    timetables = before.diary.timetables.get(stage, ())
    it.writer.decide(c.DateStage(stage, timetables, before.timezone, None, as_date(it.unit.now)))
    for was in dated_matches(before):
        then, now = deed.after.fixtures[was.id], it.writer.state.fixtures[was.id]
        moved_by_deed = was.scheduled_at != then.scheduled_at
        follows_round = now.scheduled_at == round_date(it.writer.state, stage, was.round)
        lost = (was.scheduled_at, was.booked_table) != (now.scheduled_at, now.booked_table)
        if moved_by_deed and follows_round and lost and now.unplayed:
            _place_as(it, was)


def _put_clocks_back(it: Undoing, deed: TournamentDeed, _: e.ClockSet) -> None:
    for event in deed.events:
        if isinstance(event, e.ClockSet):
            key = ClockKey(event.stage, event.round, event.match)
            _require_unchanged(deed.after.clocks.get(key), it.writer.state.clocks.get(key))
            it.writer.decide(c.PutClockBack(*key, deed.before.clocks.get(key)))


def _note_again(it: Undoing, _: TournamentDeed, event: e.AttendanceNoted) -> None:
    it.writer.decide(c.NoteAttendance(event.match, not event.present))


_BY_CAUSE: dict[type[e.Event], Callable[[Undoing, TournamentDeed, Any], None]] = {
    e.PairEntered: _remove_entered,
    e.PairRestored: _remove,
    e.PairRemoved: _restore,
    e.PairAmended: _amend_pairs,
    e.PairWithdrawn: _reinstate,
    e.PairReinstated: _withdraw,
    e.PlayerReplaced: _bring_back,
    e.PairsSwapped: _swap_back,
    e.TieDecided: _reopen_tie,
    e.TournamentStarted: _undraw,
    e.TournamentAdvanced: _undraw,
    e.TournamentAmended: _amend,
    e.FixturePlaced: _place,
    e.StageDated: _date_stage,
    e.ClockSet: _put_clocks_back,
    e.AttendanceNoted: _note_again,
}
"""By the first event of a request, which is the one that its command caused."""
