"""Notice that a source's qualifiers have changed since they were entered, and act on it."""

from collections.abc import Collection, Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.paging import Listing
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments import pairs
from mus.app.tournaments.qualifying.entering import (
    Qualified,
    outcome_of,
    readable_sources,
    require_finished,
    show_outcome,
)
from mus.app.tournaments.qualifying.intake import QualifierIntake
from mus.app.tournaments.qualifying.origins import Grants, may_see
from mus.app.tournaments.qualifying.records import (
    Qualifier,
    SourceRecord,
    current_sources,
    qualifications_of,
    qualifiers_in,
)
from mus.rules.refusal import NotFound
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name


class MovedPair(Struct, frozen=True):
    pair: str
    name: str


class SourceChange(Struct, frozen=True):
    """Of a source that the caller may not read, it says only that there is a change."""

    tournament: str | None = None
    name: str | None = None
    finished: bool | None = None
    leaving: list[MovedPair] = []
    """This tournament's pairs that have lost their places."""

    arriving: list[MovedPair] = []
    """The source's pairs that have gained them."""


class FollowRequest(Struct, frozen=True, kw_only=True):
    source: str = field(name="from")
    keep: bool = False


def list_source_changes(
    context: RequestContext, tournament_id: str, others: Grants = ()
) -> Listing[SourceChange]:
    roles.require_organiser(context, tournament_id)
    state = find_tournament(context.service, tournament_id).now
    return Listing(list(changes_for(context.service, [context.grant, *others], state)))


def changes_for(service: Service, grants: Grants, state: Tournament) -> Iterator[SourceChange]:
    """Compare each source that still has a pair here with how it stood when the desk last acted."""
    records = [it for it in qualifications_of(service, state) if _listed(state, it.entered)]
    sources = current_sources(service, [record.source for record in records])
    for record in records:
        if (source := sources.get(record.source)) is None:
            continue
        if {each.pair for each in qualifiers_in(source, record.places)} != {*record.qualified}:
            readable = may_see(grants, source)
            yield _change(service, state, source, record, records) if readable else SourceChange()


def follow_source(
    context: RequestContext, tournament_id: str, request: FollowRequest, others: Grants = ()
) -> Qualified:
    """Remove the pairs that lost their places and enter those that gained them, or `keep` all."""

    def work(unit: UnitOfWork, writer: TournamentWriter) -> str:
        [source] = readable_sources(context, [request.source], others)
        intake = QualifierIntake(unit, writer)
        if (record := intake.records.get(source.id)) is None:
            raise NotFound("not_a_source", "no pair here has qualified from that tournament")
        now = tuple(sorted(each.pair for each in qualifiers_in(source, record.places)))
        noted = replace(record, qualified=now)
        if request.keep:
            intake.take(source, noted, ())
            return outcome_of(intake)
        require_finished(context, source)
        lost = _leaving(writer.state, source, record, intake.records.values())
        leaving, read = (
            [writer.state.pairs[it] for it in lost],
            names_in(unit.service, writer.state),
        )
        removed = [pair.id for pair in leaving if not pair.withdrawn]
        for pair in removed:
            pairs.remove(pair, unit, writer)
        bars = [intake.wait_again(it) for it in leaving if it.name and it.id in record.stands_for]
        club = next((read(it.club) for it in leaving if it.club), None) if record.labelled else None
        intake.take(source, noted, _arriving(source, record), bars, club)
        return outcome_of(intake, removed)

    return show_outcome(context, organise(context, tournament_id, work))


def _change(
    service: Service,
    state: Tournament,
    source: Tournament,
    record: SourceRecord,
    records: Collection[SourceRecord],
) -> SourceChange:
    here, there = names_in(service, state), names_in(service, source)
    finished = source.status == "finished"
    leaving = _leaving(state, source, record, records) if finished else []
    arriving = (each.pair for each in _arriving(source, record))
    return SourceChange(
        tournament=source.id,
        name=there(source.name),
        finished=finished,
        leaving=[MovedPair(pair, pair_name(state.pairs[pair], here)) for pair in leaving],
        arriving=[MovedPair(pair, pair_name(source.pairs[pair], there)) for pair in arriving],
    )


def _leaving(
    state: Tournament, source: Tournament, record: SourceRecord, records: Collection[SourceRecord]
) -> list[str]:
    """A pair that has qualified elsewhere as well stays."""
    now = {each.pair for each in qualifiers_in(source, record.places)}
    elsewhere = {
        pair
        for other in records
        if other.source != source.id
        for pair, each in other.entered.items()
        if each.pair in other.qualified
    }
    lost = [pair for pair, each in record.entered.items() if each.pair not in now]
    return [pair for pair in _listed(state, lost) if pair not in elsewhere]


def _arriving(source: Tournament, record: SourceRecord) -> list[Qualifier]:
    return [it for it in qualifiers_in(source, record.places) if it.pair not in record.qualified]


def _listed(state: Tournament, ids: Collection[str]) -> list[str]:
    return [pair for pair in ids if not state.pairs[pair].removal]
