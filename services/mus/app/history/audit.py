"""The audit: where each stone went, and who stepped in, when and why."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from operator import attrgetter

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from mus.app.access.actors import Actor, Actors
from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, find_match, names_at, names_in
from mus.app.core.mirrored import is_mirror
from mus.app.core.receipts import receipt_at, statement_at
from mus.app.core.service import Service
from mus.app.core.stored_match import milestones
from mus.app.matches.queries import history_of, readable_match
from mus.app.tournaments.queries import readable_tournament
from mus.audit.chain import Record
from mus.audit.findings import FindingFacts, findings
from mus.audit.interventions import (
    INTERVENTIONS,
    INTERVENTIONS_ONCE_STARTED,
    REFEREES_FINDINGS,
    STAFF_ROLES,
    event_facts,
    is_intervention,
)
from mus.audit.signing import Receipt
from mus.audit.statements import Statement
from mus.rules.commands import snake_case
from mus.rules.events import Event, PlayerRelieved
from mus.rules.review import ledger
from mus.rules.state import relieved
from mus.rules.text import Json
from mus.rules.views.events import plain
from mus.rules.views.ledger import LedgerLine, ledger_line
from mus.rules.views.texts import spelt_out
from mus.tournament import events as e
from mus.tournament.state import Tournament

_HEADING = ("kind", "seq", "at", "by")
_REFEREES_EVENTS = ("ruling_made", "seat_reopened", "undone", "switched_to_tally", "match_reopened")

KINDS = (
    *(snake_case(event.__name__) for event in (*INTERVENTIONS, *INTERVENTIONS_ONCE_STARTED)),
    *REFEREES_FINDINGS,
)
"""Every kind of intervention. The Records page has a sentence for each."""


class FindingView(FindingFacts, frozen=True):
    """A finding with its texts spelt out, and who caused it and when."""

    kind: str
    seq: int
    at: str
    by: Actor
    player: str | UnsetType = UNSET
    """The name of whoever has `seat`."""


class MatchAudit(Struct, frozen=True):
    match: str
    complete: bool
    """False while signals are still secret."""

    ledger: tuple[LedgerLine, ...]
    findings: tuple[FindingView, ...]
    receipts: tuple[Receipt, ...]
    statements: tuple[Statement, ...]


class Intervention(Struct, frozen=True):
    kind: str
    """A tournament event's type, or a finding's kind."""

    stream: str
    seq: int
    at: str
    by: Actor
    facts: Json
    """The event's or the finding's own fields."""


class TournamentAudit(Struct, frozen=True):
    tournament: str
    interventions: tuple[Intervention, ...]
    receipt: Receipt | None
    """None for a mirror."""


def audit_match(context: RequestContext, match_id: str) -> MatchAudit:
    service, found = context.service, readable_match(context, match_id)
    history = history_of(service, found)
    signed = [] if is_mirror(service, match_id) else list(milestones(history))
    return MatchAudit(
        match=match_id,
        complete=found.opened,
        ledger=tuple(map(ledger_line, ledger([event for _, event in history]))),
        findings=tuple(_findings(service, found, history, Actors(service, found.scope))),
        receipts=tuple(receipt_at(service, match_id, each) for each in signed),
        statements=tuple(
            statement_at(service, match_id, each, found.tournament) for each in signed
        ),
    )


def audit_tournament(context: RequestContext, tournament_id: str) -> TournamentAudit:
    """List all that organisers, scorers and the admin did after the set-up, in the matches too."""
    readable_tournament(context, tournament_id)
    make = partial(_audit, context, tournament_id)
    return context.service.shared_work.result(tournament_id, "audit", make)


def tournament_receipt(service: Service, tournament: Tournament) -> Receipt | None:
    if is_mirror(service, tournament.id):
        return None
    head = service.tournaments.at(tournament.id, tournament.seq).head
    return service.keys.receipt(tournament.id, tournament.seq, head)


def _audit(context: RequestContext, tournament_id: str) -> TournamentAudit:
    service, tournament = context.service, readable_tournament(context, tournament_id)
    # First, while this is still the latest version and needs no replay.
    receipt, actors = tournament_receipt(service, tournament), Actors(service, tournament_id)
    acts = chain(
        _in_tournament(service, tournament, actors), _in_matches(service, tournament, actors)
    )
    by_staff = sorted((act for act in acts if act.by.role in STAFF_ROLES), key=attrgetter("at"))
    return TournamentAudit(tournament_id, tuple(by_staff), receipt)


def _findings(
    service: Service, found: FoundMatch, history: Sequence[tuple[Record, Event]], actors: Actors
) -> Iterator[FindingView]:
    read, match = names_at(service, found), found.match
    changed_at = [at for at, (_, event) in enumerate(history) if isinstance(event, PlayerRelieved)]
    for finding in findings([event for _, event in history], opened=found.opened):
        seated = relieved(match.players, match.reliefs[: bisect_right(changed_at, finding.index)])
        record, seat = history[finding.index][0], finding.facts.seat
        player = UNSET if seat is UNSET else read(seated[seat].name)
        by, facts = actors[record.actor], asdict(finding.facts)
        yield spelt_out(
            FindingView(finding.kind, finding.seq, record.at, by, player, **facts), read
        )


def _in_tournament(
    service: Service, tournament: Tournament, actors: Actors
) -> Iterator[Intervention]:
    read, started = names_in(service, tournament), False
    for record, event in service.tournaments.events(tournament.id, tournament.seq):
        if is_intervention(event, started):
            facts = event_facts(event, read)
            by = spelt_out(actors[record.actor], read)
            yield Intervention(record.type, tournament.id, record.version, record.at, by, facts)
        started |= isinstance(event, e.TournamentStarted)


def _in_matches(service: Service, tournament: Tournament, actors: Actors) -> Iterator[Intervention]:
    for match_id in service.events.streams_with(tournament.id, _REFEREES_EVENTS):
        found = find_match(service, match_id)
        for seen in _findings(service, found, history_of(service, found), actors):
            if seen.kind in REFEREES_FINDINGS:
                facts = {key: value for key, value in plain(seen).items() if key not in _HEADING}
                facts["match"] = match_id
                yield Intervention(seen.kind, match_id, seen.seq, seen.at, seen.by, facts)
