"""Change a pair or a fixture, and keep the state's indexes in step with it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from mus.tournament.diary import revised, with_fixture
from mus.tournament.fixture import Fixture
from mus.tournament.hall import reindexed
from mus.tournament.persistent import Map
from mus.tournament.schedule import in_its_round, rescheduled
from mus.tournament.state import DrawnStage, PairResult, Tournament


def change_pair(state: Tournament, pair: str, /, **changes: Any) -> Tournament:
    return replace(state, pairs=state.pairs.set(pair, replace(state.pairs[pair], **changes)))


def change_fixture(state: Tournament, match: str, /, **changes: Any) -> Tournament:
    fixture = state.fixtures[match]
    return store_fixture(state, fixture, revised(fixture, replace(fixture, **changes)))


def store_fixture(state: Tournament, old: Fixture | None, new: Fixture) -> Tournament:
    return replace(
        keep_fixture(state, new),
        hall=reindexed(state.hall, old, new),
        drawn=state.drawn.set(new.stage, _recounted(state.drawn[new.stage], old, new)),
        schedule=rescheduled(state.schedule, old, new),
        diary=with_fixture(state.diary, old, new),
    )


def keep_fixture(state: Tournament, fixture: Fixture) -> Tournament:
    fixtures = state.fixtures.set(fixture.id, fixture)
    return replace(state, fixtures=fixtures, rounds=in_its_round(state.rounds, fixture))


def _recounted(stage: DrawnStage, old: Fixture | None, new: Fixture) -> DrawnStage:
    matches, results = stage.matches, stage.results
    if old is None:
        matches = matches.set(new.slot, new.id)
    elif new.status == "void":
        matches = matches.delete(new.slot)
    elif old.outcome == new.outcome and old.kept == new.kept:
        # The very same object tells the decider that nothing can follow from this event.
        return stage
    undecided = stage.undecided + _is_undecided(new) - _is_undecided(old)
    if old is not None:
        results = _results(stage, new)
    return replace(stage, matches=matches, undecided=undecided, results=results)


def _results(stage: DrawnStage, fixture: Fixture) -> Map[str, Mapping[str, PairResult]]:
    results = stage.results
    for side, pair in enumerate(fixture.pairs):
        own = results.get(pair, {})
        if fixture.outcome:
            result = PairResult(fixture.pairs[1 - side], side, fixture.outcome)
            results = results.set(pair, {**own, fixture.id: result})
        elif fixture.id in own:
            results = results.set(pair, {m: each for m, each in own.items() if m != fixture.id})
    return results


def _is_undecided(fixture: Fixture | None) -> bool:
    return fixture is not None and fixture.outcome is None and fixture.status != "void"
