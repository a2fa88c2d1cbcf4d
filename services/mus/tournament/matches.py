"""The life of a fixture: begun, reported, concluded, settled."""

from mus.rules.refusal import Conflict, Forbidden
from mus.tournament import events as e
from mus.tournament.commands import BeginFixture, ConcludeFixture, ReportResult, SettleFixture
from mus.tournament.corrections import correct, sparing_play
from mus.tournament.draft import Draft
from mus.tournament.progress import carry_on
from mus.tournament.seating import reseat
from mus.tournament.state import Fixture


def begin(draft: Draft, command: BeginFixture) -> None:
    _begin(draft, _standing(draft, command.match))


def report(draft: Draft, command: ReportResult) -> None:
    fixture = _standing(draft, command.match)
    if command.pair not in fixture.pairs:
        raise Forbidden("not_your_match", "a pair may report only its own match")
    if not fixture.live:
        raise Conflict("has_result", "this match has a result: only the organiser can change it")
    if fixture.reports[fixture.pairs.index(command.pair)] != command.outcome:
        draft.emit(e.ResultReported(fixture.id, command.pair, command.outcome))


def conclude(draft: Draft, command: ConcludeFixture) -> None:
    fixture = _standing(draft, command.match)
    if fixture.outcome:
        correct(draft, fixture, command)
    elif command.outcome != fixture.provisional:
        _begin(draft, fixture)
        if command.outcome:
            draft.emit(e.FixtureFinished(fixture.id, command.outcome, command.reason))
        else:
            draft.emit(e.FixtureResumed(fixture.id, command.reason))
            reseat(draft, fixture.id, fixture.table)
        carry_on(draft)


def settle(draft: Draft, command: SettleFixture) -> None:
    fixture = draft.state.fixture(command.match)
    if fixture.status == "void" or command.revision <= fixture.settled_revision:
        return
    # Only a correction changes what counts, so another outcome was read before the latest one.
    if fixture.outcome not in (None, command.outcome):
        return

    def change() -> None:
        _begin(draft, fixture)
        draft.emit(
            e.FixtureSettled(fixture.id, command.outcome, command.revision, command.final_hash)
        )
        carry_on(draft)

    sparing_play(draft, change)


def _standing(draft: Draft, match: str) -> Fixture:
    fixture = draft.state.fixture(match)
    if fixture.status == "void":
        raise Conflict("match_void", "this match is void")
    return fixture


def _begin(draft: Draft, fixture: Fixture) -> None:
    if fixture.status == "scheduled":
        draft.emit(e.FixtureBegun(fixture.id, draft.state.lineup(fixture)))
