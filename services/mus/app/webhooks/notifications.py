"""Find what webhooks are to be told in a stretch of events."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import asdict, replace

from mus.app.core.kinds import MATCH, TOURNAMENT, kind_of
from mus.app.core.mirrored import is_mirror
from mus.app.core.receipts import receipt_at, statement_at
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.app.webhooks.facts import (
    CallFacts,
    DateFacts,
    DrawFacts,
    Facts,
    FinishFacts,
    GameTold,
    MatchFacts,
    MatchNamed,
    MatchTold,
    RankTold,
    UndrawFacts,
    VoidFacts,
    score_told,
)
from mus.audit.chain import Record, checked
from mus.rules.events import GameWon, MatchSettled, MatchVoided
from mus.rules.outcome import Outcome
from mus.rules.state import Match
from mus.tournament import events as tournament_events
from mus.tournament.views import standings_view
from mus.tournament.views.dates import stage_dates
from mus.tournament.views.fixtures import outcome_view


class Notification(NamedTuple):
    type: str
    cause: Record
    facts: Facts
    unless: str | None = None
    """A type of message that tells the same, for the webhooks that get it."""


def notifications_in(service: Service, stream: str, after: int, last: int) -> list[Notification]:
    tell = {TOURNAMENT: _of_tournament, MATCH: _of_match}.get(kind_of(stream))
    return list(tell(service, stream, after, last)) if tell else []


def _requests(records: Iterator[Record]) -> Iterator[list[Record]]:
    """Group events by the request that wrote them, which gave them all the same time."""
    return (list(group) for _, group in groupby(records, key=lambda record: record.at))


def _of_match(service: Service, stream: str, after: int, last: int) -> Iterator[Notification]:
    repository = service.matches_notified
    snapshot = repository.advance(stream, after)
    for records in _requests(service.events.read(stream, after + 1, last)):
        before = snapshot.state
        for record in records:
            snapshot = repository.fold(snapshot, [record])
            before = before or snapshot.now
            yield from _of_event(service, snapshot, record)
        if before and score_told(before.match) != score_told(snapshot.now.match):
            yield Notification("score.changed", records[-1], _facts(service, snapshot))
        if before and (previous := _corrected_in_a_friendly(before.match, snapshot.now.match)):
            shown = outcome_view(previous, before.match.rules)
            facts = replace(_facts(service, snapshot), previous=shown)
            yield Notification("result.corrected", records[-1], facts)
    repository.keep(snapshot)


def _of_event(
    service: Service, snapshot: Snapshot[StoredMatch], record: Record
) -> Iterator[Notification]:
    match service.matches.codec.decode(record):
        case GameWon(side, stones):
            facts = replace(_facts(service, snapshot), game=GameTold(side, stones))
            yield Notification("game.won", record, facts)
        case MatchVoided() if snapshot.now.match.tournament is None:
            yield Notification("match.voided", record, VoidFacts(MatchNamed(record.stream, "void")))
        case MatchSettled():
            yield Notification("match.settled", record, _facts(service, snapshot))


def _corrected_in_a_friendly(before: Match, now: Match) -> Outcome | None:
    corrected = before.settled_revision and before.revision != now.revision
    return before.outcome if corrected and now.tournament is None else None


def _of_tournament(service: Service, stream: str, after: int, last: int) -> Iterator[Notification]:
    decode = service.tournaments.codec.decode
    for records in _requests(service.events.read(stream, after + 1, last)):
        events = [(record, decode(record)) for record in records]
        for record, event in events:
            if news := _of_tournament_event(service, record, event) or _of_date(
                service, record, event
            ):
                yield news
        yield from _draws(events)
        yield from _calls(events)


def _of_tournament_event(
    service: Service, record: Record, event: tournament_events.Event
) -> Notification | None:
    match event:
        case tournament_events.FixtureSettled(match, _, _, final_hash):
            facts = _facts_as_of(service, match, lambda each: each.hash.hex() == final_hash)
            facts = replace(facts, match=replace(facts.match, status="settled"))
            return Notification("match.settled", record, facts)
        case tournament_events.FixtureCorrected(match, _, previous):
            facts = _facts_as_of(service, match, lambda each: each.at == record.at)
            rules = service.tournaments.current(record.stream).now.fixtures[match].rules
            shown = outcome_view(previous, rules)
            return Notification("result.corrected", record, replace(facts, previous=shown))
        case tournament_events.FixtureVoided(match):
            return Notification("match.voided", record, VoidFacts(MatchNamed(match, "void")))
        case tournament_events.DrawTakenBack(stage, number):
            return Notification("round.undrawn", record, UndrawFacts(stage, number))
        case tournament_events.TournamentFinished():
            then = service.tournaments.at(record.stream, record.version).now
            final = standings_view(then, lambda _: "").final
            ranking = [RankTold(row.rank, row.pair) for row in final]
            return Notification("tournament.finished", record, FinishFacts(ranking))
    return None


def _draws(events: Sequence[tuple[Record, tournament_events.Event]]) -> Iterator[Notification]:
    """Give `round.drawn` for each round in which these events schedule matches."""
    rounds: dict[tuple[int, int], list[tuple[Record, str]]] = defaultdict(list)
    for record, event in events:
        if isinstance(event, tournament_events.FixtureScheduled):
            rounds[event.stage, event.round].append((record, event.match))
    for (stage, number), drawn in rounds.items():
        matches = [MatchNamed(match) for _, match in drawn]
        yield Notification("round.drawn", drawn[0][0], DrawFacts(stage, number, matches))


def _of_date(
    service: Service, record: Record, event: tournament_events.Event
) -> Notification | None:
    match event:
        case tournament_events.FixturePlaced(match, _, date) if event.redated or event.booked:
            return Notification(
                "match.scheduled", record, DateFacts(MatchNamed(match), date, False)
            )
        case tournament_events.DateAgreed(match, date):
            return Notification("match.scheduled", record, DateFacts(MatchNamed(match), date, True))
        case tournament_events.StageDated(stage):
            state = service.tournaments.current(record.stream).now
            if state.diary.timetables[stage] != event.timetables:
                state = service.tournaments.at(record.stream, record.version).now
            return Notification("stage.scheduled", record, stage_dates(state, stage))
    return None


def _calls(events: Sequence[tuple[Record, tournament_events.Event]]) -> Iterator[Notification]:
    """Give `match.called` for each match that these events leave at a new table."""
    drawn = {e.match for _, e in events if isinstance(e, tournament_events.FixtureScheduled)}
    moves = {
        e.match: (r, e.table) for r, e in events if isinstance(e, tournament_events.TableAssigned)
    }
    for match, (record, table) in moves.items():
        if table:
            unless = "round.drawn" if match in drawn else None
            yield Notification("match.called", record, CallFacts(MatchNamed(match), table), unless)


def _facts_as_of(service: Service, match: str, is_last: Callable[[Record], bool]) -> MatchFacts:
    """Give a match's facts as of an earlier event, since it may have been corrected again."""
    records = list(checked(service.events.read(match)))
    last = max((each.version for each in records if is_last(each)), default=len(records))
    return _facts(service, service.matches.fold(Snapshot(match), records[:last]))


def _facts(service: Service, snapshot: Snapshot[StoredMatch]) -> MatchFacts:
    match, milestone = snapshot.now.match, snapshot.now.milestone
    score = asdict(score_told(match))
    told = MatchTold(**score, id=snapshot.stream, seq=match.seq, status=match.status)
    if milestone is None or is_mirror(service, snapshot.stream):
        return MatchFacts(told, None)
    around = service.tournaments.current(match.tournament).now if match.tournament else None
    statement = statement_at(service, snapshot.stream, milestone, around)
    return MatchFacts(told, receipt_at(service, snapshot.stream, milestone), statement=statement)
