"""Keep the indexes that pages list matches from in step with the fixtures."""

from collections.abc import Mapping

from msgspec.structs import replace

from mus.tournament.fixture import Fixture
from mus.tournament.indexes import Schedule
from mus.tournament.persistent import Map

Rounds = Map[tuple[int, int], Mapping[str, Fixture]]

RESULTS_KEPT = 32


def rescheduled(schedule: Schedule, old: Fixture | None, new: Fixture) -> Schedule:
    if old is None or new.status == "void" != old.status:
        schedule = _listed_or_voided(schedule, new)
    if _is_reported(old) != _is_reported(new):
        schedule = replace(schedule, reported=_toggled(schedule.reported, new.id))
    if new.over and not (old and old.over and old.corrections == new.corrections):
        others = _without(schedule.latest, new.id)[: RESULTS_KEPT - 1]
        schedule = replace(schedule, latest=(new.id, *others))
    return schedule


def in_its_round(rounds: Rounds, fixture: Fixture) -> Rounds:
    """The rounds with the fixture as it is now, or without it if it is void."""
    key = fixture.stage, fixture.round
    fixtures = {**rounds.get(key, {}), fixture.id: fixture}
    if fixture.status == "void":
        del fixtures[fixture.id]
    if fixtures:
        return rounds.set(key, fixtures)
    return rounds.delete(key) if key in rounds else rounds


def _listed_or_voided(schedule: Schedule, fixture: Fixture) -> Schedule:
    paths = _changed(_changed(schedule.paths, fixture.pairs[0], fixture), fixture.pairs[1], fixture)
    void = schedule.void.set(fixture.number, fixture.id) if fixture.status == "void" else None
    return replace(schedule, paths=paths, void=void or schedule.void)


def _changed(
    index: Map[str, tuple[str, ...]], key: str, fixture: Fixture
) -> Map[str, tuple[str, ...]]:
    matches = index.get(key, ())
    if fixture.status != "void":
        return index.set(key, (*matches, fixture.id))
    left = _without(matches, fixture.id)
    return index.set(key, left) if left else index.delete(key)


def _is_reported(fixture: Fixture | None) -> bool:
    if fixture is None or fixture.reports == (None, None):
        return False
    return fixture.live or fixture.disputed


def _toggled(matches: tuple[str, ...], match: str) -> tuple[str, ...]:
    return _without(matches, match) if match in matches else (*matches, match)


def _without(matches: tuple[str, ...], match: str) -> tuple[str, ...]:
    if match not in matches:
        return matches
    at = matches.index(match)
    return matches[:at] + matches[at + 1 :]
