"""Show where a pair qualified."""

from collections.abc import Collection, Sequence

from mus.app.access import roles
from mus.app.core.lookup import names_in
from mus.app.core.service import Service
from mus.app.tournaments.qualifying.records import current_sources, qualifications_of, ranks_in
from mus.store.grants import Grant
from mus.tournament.state import Tournament
from mus.tournament.views.pairs import PairOrigin

Grants = Sequence[Grant | None]
"""All that the caller holds: a browser may have a link for each of several tournaments."""


def may_see(grants: Grants, source: Tournament) -> bool:
    return any(roles.may_read(it, source.id, private=source.private) for it in (None, *grants))


def origins_of(
    service: Service, grants: Grants, state: Tournament, pairs: Collection[str]
) -> dict[str, PairOrigin]:
    """The origins of these pairs, as far as the caller may read those tournaments."""
    if not state.qualifications:
        return {}
    wanted = set(pairs)
    records = [it for it in qualifications_of(service, state) if not wanted.isdisjoint(it.entered)]
    sources = current_sources(service, [record.source for record in records])
    origins: dict[str, PairOrigin] = {}
    for record in records:
        if (source := sources.get(record.source)) and may_see(grants, source):
            name, ranks = names_in(service, source)(source.name), ranks_in(source)
            for pair, it in record.entered.items():
                place = ranks.get(it.pair, it.place)
                origins.setdefault(pair, PairOrigin(source.id, name, it.pair, place))
    return origins
