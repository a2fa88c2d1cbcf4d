"""What a tournament remembers of each source of its qualifiers.

A history is public, and a source may be private or become so. So the record is sealed under the
server's key, and each reader is shown only as much as they may see.
"""

from collections.abc import Collection, Iterator

import msgspec
from msgspec import Struct

from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.tournament.commands import NoteQualifiers
from mus.tournament.standings.ranking import final_ranking, stage_tables
from mus.tournament.state import Tournament

Places = tuple[int, int]
"""The first and the last final rank."""


class Qualifier(Struct, frozen=True, array_like=True):
    pair: str
    """In the source."""

    place: int


class SourceRecord(Struct, frozen=True):
    source: str
    places: tuple[Places, ...] = ()
    qualified: tuple[str, ...] = ()
    """The source's pairs that held those places when the desk last acted."""

    entered: dict[str, Qualifier] = {}
    """By the pair that each is in this tournament."""

    labelled: bool = False
    """The desk gave these pairs a club, which any that replaces one gets too."""

    stands_for: tuple[str, ...] = ()
    """The pairs that had been entered by a name alone, as a bar is."""


def qualifications_of(service: Service, state: Tournament) -> Iterator[SourceRecord]:
    """Those that another server sealed are left out."""
    for sealed in sliced(state.qualifications.values()):
        if opened := service.keys.unseal(state.id, sealed):
            yield msgspec.json.decode(opened, type=SourceRecord)


def noting(service: Service, state: Tournament, record: SourceRecord) -> NoteQualifiers:
    key = service.keys.derive("source", f"{state.id} {record.source}".encode())[:12].hex()
    return NoteQualifiers(key, service.keys.seal(state.id, msgspec.json.encode(record)))


def current_sources(service: Service, ids: Collection[str]) -> dict[str, Tournament]:
    """These tournaments as they stand, in one round trip. One that is not here is left out."""
    known = {each: service.tournaments.known(each) for each in ids}
    tails = service.events.tails({each: it.version for each, it in known.items()}) if ids else {}
    found = (service.tournaments.catch_up(known[each], tails[each]).state for each in sliced(known))
    return {state.id: state for state in found if state}


def ranks_in(source: Tournament) -> dict[str, int]:
    """The final rank of each pair that may go on, best first; none until the source is finished."""
    if source.status != "finished":
        return {}
    ranking = final_ranking(source, stage_tables(source) if source.ranking is None else {})
    pairs = source.pairs
    return {p: rank for rank, p, _ in ranking if not (pairs[p].disqualified or pairs[p].annulled)}


def qualifiers_in(source: Tournament, places: Collection[Places]) -> list[Qualifier]:
    return [
        Qualifier(pair, rank)
        for pair, rank in ranks_in(source).items()
        if any(first <= rank <= last for first, last in places)
    ]
