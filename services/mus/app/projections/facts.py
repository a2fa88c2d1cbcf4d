"""Project a tournament's players, places and results for the association that holds it."""

from collections.abc import Collection, Iterator
from datetime import datetime

from mus.app.core.lookup import names_in
from mus.app.core.mirrored import is_mirror
from mus.app.core.service import Service
from mus.app.core.texts import ALTERED, ERASED
from mus.association.facts import (
    PlayerFacts,
    TournamentFacts,
    local_day,
    parts_in,
    penalty_of,
    places_in,
    result_of,
)
from mus.rules.text import Reader
from mus.tournament.state import Tournament


def store_facts(service: Service, state: Tournament, *, afresh: bool = False) -> None:
    """Store what has changed since this process last did so, or else everything.

    The tournament's lock on read models must be held.
    """
    if (association := service.holdings.holder(state.id)) is None:
        return
    earlier = None if afresh else _as_stored(service, state)
    matches, pairs = _changes(earlier, state) if earlier else (None, None)
    read, renamed = names_in(service, state), []
    if matches is None or matches:
        ids = state.fixtures if matches is None else matches
        results = [it for each in ids if (it := result_of(state, state.fixtures[each]))]
        service.facts.put_results(state.id, results, matches)
    if pairs is None or pairs:
        players = list(_players(state, state.pairs if pairs is None else pairs, read))
        renamed = service.facts.put_players(state.id, players, pairs)
        renamed += [] if earlier else [player.id for player in players]
    service.facts.put_tournament(_tournament(service, state, read), state.seq)
    if renamed:
        service.people.name_again(association, players=renamed)
        service.association_jobs.add(association, "linking")
    if matches or pairs or not earlier:
        service.association_jobs.add(association, "figures")
    service.facts_stored.put(state.id, state)


def _as_stored(service: Service, state: Tournament) -> Tournament | None:
    """The state that the stored rows were made from, unless all of them have to change."""
    earlier = service.facts_stored.get(state.id)
    if earlier is None or _common(earlier) != _common(state) or is_mirror(service, state.id):
        return None
    return earlier if earlier.seq == service.facts.version(state.id) else None


def _common(state: Tournament) -> tuple[object, ...]:
    start = state.announcement.starts_at
    return state.name, state.private, state.erasures, state.timezone, start


def _changes(earlier: Tournament, state: Tournament) -> tuple[set[str], set[str]]:
    """The matches and the pairs whose rows may differ."""
    pairs = state.pairs.changed_since(earlier.pairs)
    touched = state.fixtures.changed_since(earlier.fixtures)
    touched.update(fixture.id for pair in pairs for fixture in state.path(pair))

    def has_changed(match: str) -> bool:
        was = earlier.fixtures.get(match)
        return result_of(state, state.fixtures[match]) != (was and result_of(earlier, was))

    matches = set(filter(has_changed, touched))
    playing = (pair for match in matches for pair in state.fixtures[match].pairs)
    pairs.update(pair for pair in playing if state.pairs[pair].former_players)
    same_places = (state.status, state.ranking) == (earlier.status, earlier.ranking)
    return matches, pairs if same_places else set(state.pairs)


def _players(state: Tournament, pairs: Collection[str], read: Reader) -> Iterator[PlayerFacts]:
    places = places_in(state)
    for pair in pairs:
        for player, part in parts_in(state, state.pairs[pair]):
            name = read(player.name)
            yield PlayerFacts(
                id=player.id,
                pair=pair,
                name_ref=player.name,
                name=None if name in (ERASED, ALTERED) else name,
                part=part,
                place=None if part == "reserve" else places.get(pair),
                penalty=penalty_of(state.pairs[pair]),
            )


def _tournament(service: Service, state: Tournament, read: Reader) -> TournamentFacts:
    start = state.announcement.starts_at
    first_played = None if start else service.facts.first_day(state.id)
    day = first_played or local_day(state, datetime.fromisoformat(start or state.created_at))
    return TournamentFacts(
        state.id, read(state.name), day, state.private, state.status == "finished"
    )
