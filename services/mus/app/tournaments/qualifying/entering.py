"""Enter the pairs that took certain places in other tournaments."""

from collections.abc import Collection

import msgspec
from msgspec import Struct, field
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult
from mus.app.core.ids import no_tournament, tournament_scope
from mus.app.core.lookup import names_in
from mus.app.core.paging import Listing
from mus.app.core.slices import sliced
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.duplicates import EntryWarning, warnings_about
from mus.app.tournaments.entries import EnteredPair
from mus.app.tournaments.pairs import show_pairs
from mus.app.tournaments.qualifying.intake import PassedOver, QualifierIntake
from mus.app.tournaments.qualifying.origins import Grants, may_see
from mus.app.tournaments.qualifying.records import (
    Places,
    Qualifier,
    SourceRecord,
    current_sources,
    qualifiers_in,
)
from mus.rules.refusal import Conflict, Refusal
from mus.tournament.state import Tournament
from mus.tournament.views.pairs import PairView


class QualifyRequest(Struct, frozen=True, kw_only=True):
    sources: tuple[str, ...] = field(name="from")
    places: Places
    club: str | None = None
    pair: str | None = None
    """A pair without players, which the first qualifier becomes."""


class Qualified(Listing[EnteredPair], frozen=True, kw_only=True):
    named: list[PairView]
    skipped: list[PassedOver]
    removed: list[str]
    warnings: list[EntryWarning]


class IntakeOutcome(Struct, frozen=True):
    """What is kept with the request's idempotency key. It holds no names."""

    grants: list[tuple[str, str]]
    named: list[str]
    skipped: list[PassedOver]
    removed: list[str]


def qualify_pairs(
    context: RequestContext, tournament_id: str, request: QualifyRequest, others: Grants = ()
) -> Qualified:
    """Enter all the qualifiers of all the sources, or none. `others` may open a private source."""

    def work(unit: UnitOfWork, writer: TournamentWriter) -> str:
        if unit.scope in request.sources:
            raise Refusal("own_source", "a tournament cannot take pairs from itself")
        sources = readable_sources(context, request.sources, others)
        intake, waiting = QualifierIntake(unit, writer), [request.pair] if request.pair else []
        for source in sliced(sources):
            require_finished(context, source)
            qualifiers = qualifiers_in(source, [request.places])
            record = _widened(
                intake.records.get(source.id, SourceRecord(source.id)), request, qualifiers
            )
            intake.take(source, record, qualifiers, waiting, request.club)
        return outcome_of(intake)

    return show_outcome(context, organise(context, tournament_id, work))


def _widened(record: SourceRecord, request: QualifyRequest, more: list[Qualifier]) -> SourceRecord:
    """Nobody is taken out, so a correction that the desk has not acted on is still told."""
    return replace(
        record,
        places=tuple(sorted({*record.places, request.places})),
        qualified=tuple(sorted({*record.qualified, *(each.pair for each in more)})),
        labelled=record.labelled or bool(request.club),
    )


def readable_sources(
    context: RequestContext, ids: Collection[str], others: Grants
) -> list[Tournament]:
    found = current_sources(context.service, [tournament_scope(each) for each in ids])
    for each in ids:
        if each not in found:
            raise no_tournament(each)
        if not may_see([context.grant, *others], found[each]):
            roles.require_reader(context, each, private=True)
    return list(found.values())


def require_finished(context: RequestContext, source: Tournament) -> None:
    if source.status != "finished":
        name = names_in(context.service, source)(source.name)
        raise Conflict("source_not_finished", "{name} is not finished yet", name=name, id=source.id)


def outcome_of(intake: QualifierIntake, removed: Collection[str] = ()) -> str:
    named = [pair for pair in intake.named if pair not in intake.grants]
    outcome = IntakeOutcome([*intake.grants.items()], named, intake.passed_over, [*removed])
    return msgspec.json.encode(outcome).decode()


def show_outcome(context: RequestContext, committed: CommitResult[str]) -> Qualified:
    outcome = msgspec.json.decode(committed.result, type=IntakeOutcome)
    state = committed.tournament
    grants, token = dict(outcome.grants), context.service.keys.token
    entered = show_pairs(context, state, list(grants))
    read = names_in(context.service, state)
    return Qualified(
        [EnteredPair(**asdict(it), token=token(grants[it.id])) for it in entered],
        named=show_pairs(context, state, outcome.named),
        skipped=outcome.skipped,
        removed=outcome.removed,
        warnings=warnings_about(state, [*grants, *outcome.named], read),
    )
