"""What is worth telling in a stretch of events. No name and no card is ever put in here."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import to_builtins

from mus.app.folding import Folded
from mus.app.ids import is_tournament
from mus.app.play import Play
from mus.app.service import Service
from mus.audit.chain import Record, checked
from mus.rules.events import GameWon, MatchSettled
from mus.rules.outcome import Outcome
from mus.rules.state import Match
from mus.rules.text import Json
from mus.rules.view import Viewer, match_view
from mus.tournament import events as tournament_events
from mus.tournament.view import standings_view
from mus.tournament.views.fixtures import outcome_view

_SCORE = ("stones", "games", "vacas", "finished_games", "finished_vacas", "winner", "absent")


class News(NamedTuple):
    type: str
    cause: Record
    facts: Json


def news_in(service: Service, stream: str, after: int, last: int) -> list[News]:
    tell = _tournament_news if is_tournament(stream) else _match_news
    return list(tell(service, stream, after, last))


def _requests(records: Iterator[Record]) -> Iterator[list[Record]]:
    """The events that one request wrote share their time."""
    return (list(group) for _, group in groupby(records, key=lambda record: record.at))


def _match_news(service: Service, stream: str, after: int, last: int) -> Iterator[News]:
    folds = service.matches_told
    folded = folds.at(stream, after)
    for records in _requests(service.events.read(stream, after + 1, last)):
        before = folded.state
        for record in records:
            folded = folds.fold(folded, [record])
            before = before or folded.now
            yield from _of_event(service, folded, record)
        if before and _score(before.match) != _score(folded.now.match):
            yield News("score.changed", records[-1], _facts(service, folded))
        if before and (previous := _friendly_s_old_result(before.match, folded.now.match)):
            facts = _facts(service, folded) | {"previous": outcome_view(previous)}
            yield News("result.corrected", records[-1], facts)
    folds.keep(folded)


def _of_event(service: Service, folded: Folded[Play], record: Record) -> Iterator[News]:
    match service.matches.codec.decode(record):
        case GameWon(side, stones):
            game = {"winner": side, "stones": stones}
            yield News("game.won", record, _facts(service, folded) | {"game": game})
        case MatchSettled():
            yield News("match.settled", record, _facts(service, folded))


def _friendly_s_old_result(before: Match, now: Match) -> Outcome | None:
    corrected = before.settled_revision and before.revision != now.revision
    return before.outcome if corrected and now.tournament is None else None


def _tournament_news(service: Service, stream: str, after: int, last: int) -> Iterator[News]:
    decode = service.tournaments.codec.decode
    for records in _requests(service.events.read(stream, after + 1, last)):
        events = [(record, decode(record)) for record in records]
        for record, event in events:
            if news := _of_tournament_event(service, record, event):
                yield news
        yield from _draws(events)


def _of_tournament_event(
    service: Service, record: Record, event: tournament_events.Event
) -> News | None:
    match event:
        case tournament_events.FixtureSettled(match, _, _, final_hash):
            facts = _facts_as_of(service, match, lambda each: each.hash.hex() == final_hash)
            facts["match"]["status"] = "settled"
            return News("match.settled", record, facts)
        case tournament_events.FixtureCorrected(match, _, previous):
            facts = _facts_as_of(service, match, lambda each: each.at == record.at)
            return News("result.corrected", record, facts | {"previous": outcome_view(previous)})
        case tournament_events.FixtureVoided(match):
            return News("match.voided", record, {"match": {"id": match, "status": "void"}})
        case tournament_events.TournamentFinished():
            then = service.tournaments.at(record.stream, record.version).now
            final = standings_view(then, lambda _: "")["final"]
            ranking = [{"rank": row["rank"], "pair": row["pair"]} for row in final]
            return News("tournament.finished", record, {"ranking": ranking})
    return None


def _draws(events: Sequence[tuple[Record, tournament_events.Event]]) -> Iterator[News]:
    """Every format ends up scheduling matches, however it draws them."""
    rounds: dict[tuple[int, int], list[tuple[Record, str]]] = defaultdict(list)
    for record, event in events:
        if isinstance(event, tournament_events.FixtureScheduled):
            rounds[event.stage, event.round].append((record, event.match))
    for (stage, number), drawn in rounds.items():
        matches = [{"id": match} for _, match in drawn]
        yield News(
            "round.drawn", drawn[0][0], {"stage": stage, "round": number, "matches": matches}
        )


def _facts_as_of(service: Service, match: str, is_last: Callable[[Record], bool]) -> Json:
    """The match may have been corrected again since."""
    records = list(checked(service.events.read(match)))
    last = max((each.version for each in records if is_last(each)), default=len(records))
    return _facts(service, service.matches.fold(Folded(match), records[:last]))


def _facts(service: Service, folded: Folded[Play]) -> Json:
    match, milestone = folded.now.match, folded.now.milestone
    return {
        "match": {"id": folded.stream, "seq": match.seq, "status": match.status, **_score(match)},
        "receipt": to_builtins(milestone and service.keys.receipt(folded.stream, *milestone)),
    }


def _score(match: Match) -> Json:
    view = match_view(match, Viewer(), lambda _: "")
    return {key: view[key] for key in _SCORE if key in view}
