"""Take back a draw or a withdrawal's walkovers, and make a reopened match ready to be played."""

from mus.rules.refusal import Conflict
from mus.tournament import commands as c
from mus.tournament import events as e
from mus.tournament.fixture import Fixture
from mus.tournament.formats import format_of
from mus.tournament.handlers.corrections import change_result, voided_play
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import fill_tables, reseat
from mus.tournament.pair import Pair


def undraw(decision: Decision, command: c.Undraw) -> None:
    if not decision.state.draws:
        raise Conflict("not_started", "the tournament has not started")
    stage, round_ = decision.state.draws[-1]
    decision.reason = command.reason
    decision.emit(e.DrawTakenBack(stage, round_, command.reason, command.void))
    if round_ is None:
        for fixture in decision.play(stage).outside(()):
            decision.emit(e.FixtureVoided(fixture.id, command.reason))
        decision.emit(e.StageUndrawn(stage))
    else:
        decision.emit(e.RoundUndrawn(stage, round_))
    reconcile(decision)
    if (begun := voided_play(decision)) and set(begun) != set(command.void):
        raise Conflict(
            "would_void",
            "this would void matches begun or played ({count})",
            count=len(begun),
            matches=begun,
        )


def reopen_walkovers(decision: Decision, pair: Pair) -> None:
    """Reopen the pair's walkovers, earliest first. One may void those that followed from it."""
    for match in pair.walkovers:
        fixture = decision.state.fixtures[match]
        if fixture.forfeited and fixture.status != "void":
            change_result(decision, fixture, c.ConcludeFixture(match, None, decision.reason))


def reset(decision: Decision, command: c.ResetFixture) -> None:
    decision.emit(e.FixtureReset(_in_play(decision, command.match).id))
    fill_tables(decision)


def replace_fixture(decision: Decision, command: c.ReplaceFixture) -> None:
    old, new = _in_play(decision, command.match), decision.state.fixtures.next_id
    play = decision.play(old.stage)
    level = next(slot.level for slot in format_of(play).slots(play) if slot.key == old.slot)
    decision.emit(e.FixtureReplaced(old.id, new, command.reason))
    decision.emit(e.FixtureVoided(old.id, command.reason))
    place = (old.stage, old.slot, old.group, old.round, level)
    decision.emit(e.FixtureScheduled(new, *place, old.pairs))
    if old.kept:
        decision.emit(e.AdvancementKept(new, old.kept))
    reseat(decision, new, old.table)
    fill_tables(decision)


def _in_play(decision: Decision, match: str) -> Fixture:
    fixture = decision.state.fixture(match)
    if fixture.status != "playing":
        raise Conflict("not_in_play", "this match is not in play")
    return fixture
