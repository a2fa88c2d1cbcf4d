"""Apply the events of a match's life, from being scheduled to being settled or voided."""

from collections.abc import Iterator
from sys import intern
from typing import Any

from mus.rules.outcome import Outcome
from mus.rules.state import Relief, relieved
from mus.tournament import events as e
from mus.tournament.changes import change_fixture, change_pair, store_fixture
from mus.tournament.diary import round_date
from mus.tournament.evolve_clock import without_void_clock
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament


def apply_to_fixture(state: Tournament, event: e.Event) -> Tournament | None:
    """The next state, or None if the event is of another kind."""
    match event:
        case e.FixtureScheduled():
            return store_fixture(state, None, _scheduled(state, event))
        case e.TableAssigned(match, table):
            booking = None if table else state.fixtures[match].booked_table
            return change_fixture(state, match, table=table, booked_table=booking)
        case e.FixtureBegun(match, lineup):
            return change_fixture(state, match, status="playing", lineup=lineup)
        case e.FixtureFinished(match, outcome):
            return change_fixture(state, match, status="finished", provisional=outcome)
        case e.FixtureSettled(match, outcome, revision, final_hash):
            settled = {"settled_revision": revision, "final_hash": final_hash, "provisional": None}
            return change_fixture(state, match, status="settled", outcome=outcome, **settled)
        case e.FixtureForfeited(match, outcome):
            return _forfeited(state, match, outcome)
        case e.FixtureReset(match):
            return change_fixture(
                state, match, status="scheduled", lineup=None, billed=None, reliefs=()
            )
        case e.FixtureReplaced(match):
            fixture = state.fixtures[match]
            return change_fixture(state, match, reliefs=fixture.reliefs[: fixture.reliefs_in_play])
        case e.FixtureResumed(match):
            return change_fixture(state, match, **_resumed(state, state.fixtures[match]))
        case e.FixtureCorrected():
            return _corrected(state, event)
        case e.AdvancementKept(match, outcome):
            return change_fixture(state, match, kept=outcome)
        case e.FixtureVoided(match):
            return _voided(state, match)
        case e.ResultReported(match):
            return change_fixture(state, match, **_reported(state.fixtures[match], event))
        case e.ResultUpheld(match):
            return change_fixture(state, match, lone_report=None)
    return None


def _scheduled(state: Tournament, event: e.FixtureScheduled) -> Fixture:
    rules = state.drawn[event.stage].rules.at(event.level)
    place = (event.stage, event.slot, event.group, event.round)
    # Each decoded event has its own copies of the ids, and a league names a pair in every round.
    pairs = intern(event.pairs[0]), intern(event.pairs[1])
    date = round_date(state, event.stage, event.round)
    return Fixture(event.match, len(state.fixtures) + 1, *place, pairs, rules, scheduled_at=date)


def _forfeited(state: Tournament, match: str, outcome: Outcome) -> Tournament:
    for side in outcome.absent:
        pair = state.pairs[state.fixtures[match].pairs[side]]
        state = change_pair(state, pair.id, walkovers=(*pair.walkovers, match))
    return change_fixture(state, match, status="finished", outcome=outcome, forfeited=True)


def _corrected(state: Tournament, event: e.FixtureCorrected) -> Tournament:
    fixture = state.fixtures[event.match]
    same_winner = event.outcome is not None and event.outcome.winner == event.previous.winner
    return change_fixture(
        state,
        event.match,
        **({"status": "finished"} if event.outcome else _resumed(state, fixture)),
        outcome=event.outcome,
        kept=fixture.kept if same_winner else None,
        lineup=state.lineup(fixture),
        forfeited=False,
        final_hash=None,
        corrections=fixture.corrections + 1,
    )


def _reported(fixture: Fixture, event: e.ResultReported) -> dict[str, Any]:
    (first, second), told = fixture.reports, event.outcome
    return {
        "reports": (told, second) if event.pair == fixture.pairs[0] else (first, told),
        "lone_report": told if event.alone else fixture.lone_report,
    }


def _voided(state: Tournament, match: str) -> Tournament:
    state = change_fixture(state, match, status="void", table=None, outcome=None, provisional=None)
    return without_void_clock(state, state.fixtures[match])


def _resumed(state: Tournament, fixture: Fixture) -> dict[str, Any]:
    """The changes to a match that is in play again. It is seated anew: its table may be taken."""
    return {
        "status": "playing",
        "table": None,
        "provisional": None,
        "reports": (None, None),
        "lone_report": None,
        "reliefs": (*fixture.reliefs, *_reliefs_due(state, fixture)),
        "reliefs_in_play": len(fixture.reliefs),
    }


def _reliefs_due(state: Tournament, fixture: Fixture) -> Iterator[Relief]:
    """The changes of player that the match's pairs made while it was over."""
    seated = relieved(state.lineup(fixture), fixture.reliefs)
    for side, pair in enumerate(fixture.pairs):
        then, now = seated[side::2], state.pairs[pair].players
        left = (player for player in then if all(player.id != each.id for each in now))
        came = (player for player in now if all(player.id != each.id for each in then))
        yield from map(Relief, left, came)
