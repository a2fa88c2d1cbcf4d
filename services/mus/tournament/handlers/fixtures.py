"""Begin, report, conclude and settle a fixture, or uphold its disputed result."""

from mus.rules.outcome import Outcome
from mus.rules.refusal import Conflict, Forbidden
from mus.tournament import events as e
from mus.tournament.commands import (
    BeginFixture,
    ConcludeFixture,
    ReportResult,
    SettleFixture,
    UpholdResult,
)
from mus.tournament.fixture import Fixture
from mus.tournament.handlers.corrections import correct, sparing_play
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import reseat
from mus.tournament.state import Tournament


def begin(decision: Decision, command: BeginFixture) -> None:
    _begin(decision, _standing(decision, command.match))


def report(decision: Decision, command: ReportResult) -> None:
    fixture = _standing(decision, command.match)
    if command.pair not in fixture.pairs:
        raise Forbidden("not_your_match", "a pair may report only its own match")
    if not (fixture.live or fixture.open_to_objection):
        raise Conflict("has_result", "this match has a result: only the organiser can change it")
    side = fixture.pairs.index(command.pair)
    if command.alone and not may_count_alone(decision.state, fixture, side, command.outcome):
        raise Conflict("needs_both_pairs", "this report counts only if the other pair confirms it")
    if command.alone or fixture.reports[side] != command.outcome:
        decision.emit(e.ResultReported(fixture.id, command.pair, command.outcome, command.alone))


def may_count_alone(state: Tournament, fixture: Fixture, side: int, told: Outcome) -> bool:
    """Whether the tournament takes this report on one pair's word. The match must allow it too."""
    unanswered = fixture.live and fixture.reports[1 - side] is None
    return state.reporting == "either" and unanswered and not told.absent


def uphold(decision: Decision, command: UpholdResult) -> None:
    fixture = _standing(decision, command.match)
    if fixture.over and fixture.disputed:
        decision.emit(e.ResultUpheld(fixture.id, command.reason))


def conclude(decision: Decision, command: ConcludeFixture) -> None:
    fixture = _standing(decision, command.match)
    if fixture.outcome:
        correct(decision, fixture, command)
    elif command.outcome != fixture.provisional:
        _begin(decision, fixture)
        if command.outcome:
            decision.emit(
                e.FixtureFinished(fixture.id, command.outcome, command.reason, command.by_play)
            )
        else:
            decision.emit(e.FixtureResumed(fixture.id, command.reason))
            reseat(decision, fixture.id, fixture.table)
        reconcile(decision)


def settle(decision: Decision, command: SettleFixture) -> None:
    fixture = decision.state.fixture(command.match)
    if fixture.status == "void" or command.revision <= fixture.settled_revision:
        return
    # Only a correction changes what counts, so another outcome was read before the latest one.
    if fixture.outcome not in (None, command.outcome):
        return

    def change() -> None:
        _begin(decision, fixture)
        decision.emit(
            e.FixtureSettled(fixture.id, command.outcome, command.revision, command.final_hash)
        )
        reconcile(decision)

    sparing_play(decision, change)


def _standing(decision: Decision, match: str) -> Fixture:
    fixture = decision.state.fixture(match)
    if fixture.status == "void":
        raise Conflict("match_void", "this match is void")
    return fixture


def _begin(decision: Decision, fixture: Fixture) -> None:
    if fixture.status == "scheduled":
        decision.emit(e.FixtureBegun(fixture.id, decision.state.lineup(fixture)))
