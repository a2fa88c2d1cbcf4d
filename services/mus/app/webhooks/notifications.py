"""Find what webhooks are told in a stretch of events. It holds no name and no card."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import to_builtins

from mus.app.core.kinds import MATCH, TOURNAMENT, kind_of
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.stored_match import StoredMatch
from mus.audit.chain import Record, checked
from mus.rules.events import GameWon, MatchSettled
from mus.rules.outcome import Outcome
from mus.rules.state import Match
from mus.rules.text import Json
from mus.rules.views.match import match_view
from mus.rules.views.viewer import Viewer
from mus.tournament import events as tournament_events
from mus.tournament.views import standings_view
from mus.tournament.views.fixtures import outcome_view

_SCORE = ("stones", "games", "vacas", "finished_games", "finished_vacas", "winner", "absent")


class Notification(NamedTuple):
    type: str
    cause: Record
    facts: Json


def notifications_in(service: Service, stream: str, after: int, last: int) -> list[Notification]:
    tell = {TOURNAMENT: _tournament_news, MATCH: _match_news}.get(kind_of(stream))
    return list(tell(service, stream, after, last)) if tell else []


def _requests(records: Iterator[Record]) -> Iterator[list[Record]]:
    """Group events by the request that wrote them, which gave them all the same time."""
    return (list(group) for _, group in groupby(records, key=lambda record: record.at))


def _match_news(service: Service, stream: str, after: int, last: int) -> Iterator[Notification]:
    repository = service.matches_notified
    snapshot = repository.advance(stream, after)
    for records in _requests(service.events.read(stream, after + 1, last)):
        before = snapshot.state
        for record in records:
            snapshot = repository.fold(snapshot, [record])
            before = before or snapshot.now
            yield from _of_event(service, snapshot, record)
        if before and _score(before.match) != _score(snapshot.now.match):
            yield Notification("score.changed", records[-1], _facts(service, snapshot))
        if before and (previous := _friendly_s_old_result(before.match, snapshot.now.match)):
            shown = outcome_view(previous, before.match.rules)
            facts = _facts(service, snapshot) | {"previous": shown}
            yield Notification("result.corrected", records[-1], facts)
    repository.keep(snapshot)


def _of_event(
    service: Service, snapshot: Snapshot[StoredMatch], record: Record
) -> Iterator[Notification]:
    match service.matches.codec.decode(record):
        case GameWon(side, stones):
            game = {"winner": side, "stones": stones}
            yield Notification("game.won", record, _facts(service, snapshot) | {"game": game})
        case MatchSettled():
            yield Notification("match.settled", record, _facts(service, snapshot))


def _friendly_s_old_result(before: Match, now: Match) -> Outcome | None:
    corrected = before.settled_revision and before.revision != now.revision
    return before.outcome if corrected and now.tournament is None else None


def _tournament_news(
    service: Service, stream: str, after: int, last: int
) -> Iterator[Notification]:
    decode = service.tournaments.codec.decode
    for records in _requests(service.events.read(stream, after + 1, last)):
        events = [(record, decode(record)) for record in records]
        for record, event in events:
            if news := _of_tournament_event(service, record, event):
                yield news
        yield from _draws(events)


def _of_tournament_event(
    service: Service, record: Record, event: tournament_events.Event
) -> Notification | None:
    match event:
        case tournament_events.FixtureSettled(match, _, _, final_hash):
            facts = _facts_as_of(service, match, lambda each: each.hash.hex() == final_hash)
            facts["match"]["status"] = "settled"
            return Notification("match.settled", record, facts)
        case tournament_events.FixtureCorrected(match, _, previous):
            facts = _facts_as_of(service, match, lambda each: each.at == record.at)
            rules = service.tournaments.current(record.stream).now.fixtures[match].rules
            shown = outcome_view(previous, rules)
            return Notification("result.corrected", record, facts | {"previous": shown})
        case tournament_events.FixtureVoided(match):
            return Notification("match.voided", record, {"match": {"id": match, "status": "void"}})
        case tournament_events.TournamentFinished():
            then = service.tournaments.at(record.stream, record.version).now
            final = standings_view(then, lambda _: "").final
            ranking = [{"rank": row.rank, "pair": row.pair} for row in final]
            return Notification("tournament.finished", record, {"ranking": ranking})
    return None


def _draws(events: Sequence[tuple[Record, tournament_events.Event]]) -> Iterator[Notification]:
    """Give `round.drawn` for each round in which these events schedule matches."""
    rounds: dict[tuple[int, int], list[tuple[Record, str]]] = defaultdict(list)
    for record, event in events:
        if isinstance(event, tournament_events.FixtureScheduled):
            rounds[event.stage, event.round].append((record, event.match))
    for (stage, number), drawn in rounds.items():
        matches = [{"id": match} for _, match in drawn]
        yield Notification(
            "round.drawn", drawn[0][0], {"stage": stage, "round": number, "matches": matches}
        )


def _facts_as_of(service: Service, match: str, is_last: Callable[[Record], bool]) -> Json:
    """Give a match's facts as of an earlier event, since it may have been corrected again."""
    records = list(checked(service.events.read(match)))
    last = max((each.version for each in records if is_last(each)), default=len(records))
    return _facts(service, service.matches.fold(Snapshot(match), records[:last]))


def _facts(service: Service, snapshot: Snapshot[StoredMatch]) -> Json:
    match, milestone = snapshot.now.match, snapshot.now.milestone
    return {
        "match": {"id": snapshot.stream, "seq": match.seq, "status": match.status, **_score(match)},
        "receipt": to_builtins(milestone and service.keys.receipt(snapshot.stream, *milestone)),
    }


def _score(match: Match) -> Json:
    view = to_builtins(match_view(match, Viewer(), lambda _: ""))
    return {key: view[key] for key in _SCORE if key in view}
