"""The audit: where each stone went, and who stepped in, when and why."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins
from msgspec.structs import asdict

from mus.app.access.actors import Actors
from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, find_match, names_at, names_in
from mus.app.core.service import Service
from mus.app.matches.queries import history_of, readable_match
from mus.app.tournaments.queries import readable_tournament
from mus.audit.chain import Record
from mus.audit.findings import Finding, findings
from mus.rules.events import Event, ends_deal
from mus.rules.review import LedgerEntry, ledger, states
from mus.rules.text import Json, Reader
from mus.tournament import events as e
from mus.tournament.state import Tournament
from mus.tournament.views import event_view

_INTERVENTIONS = (
    e.PairWithdrawn,
    e.PairReinstated,
    e.PlayerReplaced,
    e.PairsSwapped,
    e.FixturePlaced,
    e.FixtureFinished,
    e.FixtureResumed,
    e.FixtureCorrected,
    e.FixtureVoided,
    e.AdvancementKept,
    e.DrawKept,
    e.TournamentAdvanced,
    e.TextsErased,
)
_INTERVENTIONS_ONCE_STARTED = (e.TournamentAmended, e.PairEntered, e.PairAmended)
_REFEREES_EVENTS = ("ruling_made", "seat_reopened", "undone", "switched_to_tally")
_REFEREES_FINDINGS = ("ruling", "seat_reopened", "undo", "switched_to_tally")


def audit_match(context: RequestContext, match_id: str) -> Json:
    service, found = context.service, readable_match(context, match_id)
    history = history_of(service, found)
    events = [event for _, event in history]
    return {
        "match": match_id,
        "complete": found.opened,
        "ledger": [_ledger_entry(entry) for entry in ledger(events)],
        "findings": _findings(service, found, history, Actors(service, found.scope)),
        "receipts": list(_receipts(service, history)),
    }


def audit_tournament(context: RequestContext, tournament_id: str) -> Json:
    """All that the organiser or the admin did after the set-up, in the matches too."""
    service, tournament = context.service, readable_tournament(context, tournament_id)
    actors = Actors(service, tournament_id)
    acts = [*_in_tournament(service, tournament, actors), *_in_matches(service, tournament, actors)]
    head = service.tournaments.at(tournament_id, tournament.seq).head
    return {
        "tournament": tournament_id,
        "interventions": sorted(
            (act for act in acts if act["by"]["role"] in ("organiser", "admin")),
            key=lambda act: str(act["at"]),
        ),
        "receipt": to_builtins(service.keys.receipt(tournament_id, tournament.seq, head)),
    }


def _ledger_entry(entry: LedgerEntry) -> Json:
    place = {"seq": entry.seq, "game": entry.game, "deal": entry.deal}
    return place | asdict(entry.payment) | {"score": list(entry.score), "undone": entry.undone}


def _findings(
    service: Service, found: FoundMatch, history: Sequence[tuple[Record, Event]], actors: Actors
) -> list[Json]:
    read = names_at(service, found)

    def show(finding: Finding) -> Json:
        facts: Json = to_builtins(finding.facts)
        if facts.get("reason"):
            facts["reason"] = read(facts["reason"])
        if "seat" in facts:
            facts["player"] = read(found.match.players[facts["seat"]].name)
        record = history[finding.index][0]
        return (
            {"kind": finding.kind, "seq": finding.seq} | _who_and_when(record, actors, read) | facts
        )

    events = [event for _, event in history]
    return [show(finding) for finding in findings(events, opened=found.opened)]


def _receipts(service: Service, history: Sequence[tuple[Record, Event]]) -> Iterator[Json]:
    revision = 0
    for index, event, state in states([event for _, event in history]):
        if ends_deal(event) or state.revision != revision:
            record = history[index][0]
            yield to_builtins(service.keys.receipt(record.stream, state.seq, record.hash))
        revision = state.revision


def _in_tournament(service: Service, tournament: Tournament, actors: Actors) -> Iterator[Json]:
    read, started = names_in(service, tournament), False
    for record, event in service.tournaments.history(tournament.id, tournament.seq):
        started |= isinstance(event, e.TournamentStarted)
        if isinstance(event, e.FixtureFinished) and event.by_play:
            continue
        if isinstance(event, _INTERVENTIONS) or (
            started and isinstance(event, _INTERVENTIONS_ONCE_STARTED)
        ):
            facts = {key: value for key, value in event_view(event, read).items() if key != "type"}
            heading = {"kind": record.type, "stream": tournament.id, "seq": record.version}
            yield facts | heading | _who_and_when(record, actors, read)


def _in_matches(service: Service, tournament: Tournament, actors: Actors) -> Iterator[Json]:
    for match_id in service.events.streams_with(tournament.id, _REFEREES_EVENTS):
        found = find_match(service, match_id)
        for finding in _findings(service, found, history_of(service, found), actors):
            if finding["kind"] in _REFEREES_FINDINGS:
                yield finding | {"stream": match_id, "match": match_id}


def _who_and_when(record: Record, actors: Actors, read: Reader) -> Json:
    return {"at": record.at, "by": actors[record.actor].view(read)}
