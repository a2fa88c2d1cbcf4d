"""Correct a result, and void no match that has begun without the caller's consent."""

from collections.abc import Callable, Collection

from mus.rules.refusal import Conflict
from mus.tournament import events as e
from mus.tournament.commands import ConcludeFixture
from mus.tournament.formats import format_of
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import draw_round
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import reseat
from mus.tournament.state import Fixture

Change = Callable[[], None]


def with_consent(
    decision: Decision, change: Change, void: Collection[str], keep_draw: bool
) -> None:
    """Make the change, but refuse unless the caller agreed to void the matches already begun."""
    change()
    voided = _voided(decision)
    begun = [fixture.id for fixture in voided if fixture.begun]
    if voided and keep_draw:
        _redo_keeping(decision, change)
    elif begun and set(void) != set(begun):
        raise Conflict(
            "would_void",
            "this would void matches begun or played ({count}): name them in void,"
            " or let them stand with keep_draw",
            count=len(begun),
            matches=begun,
        )


def sparing_play(decision: Decision, change: Change) -> None:
    """Make the change, keeping the draw if it would void a match begun: nobody can be asked."""
    change()
    if any(fixture.begun for fixture in _voided(decision)):
        _redo_keeping(decision, change)


def _redo_keeping(decision: Decision, change: Change) -> None:
    decision.restart()
    decision.keeping = True
    change()


def _voided(decision: Decision) -> list[Fixture]:
    voidings = (event for event in decision.events if isinstance(event, e.FixtureVoided))
    return [decision.state.fixtures[voiding.match] for voiding in voidings]


def correct(decision: Decision, fixture: Fixture, command: ConcludeFixture) -> None:
    previous, outcome = fixture.outcome, command.outcome
    if previous is None or previous == outcome:
        return
    consent = (command.void, command.keep_draw)

    def change() -> None:
        decision.emit(e.FixtureCorrected(fixture.id, outcome, previous, command.reason, *consent))
        if outcome is None:
            reseat(decision, fixture.id, fixture.table)
        if outcome is None or outcome.winner != previous.winner:
            _after_new_winner(decision, fixture)
        reconcile(decision)

    decision.reason = command.reason
    with_consent(decision, change, *consent)


def _after_new_winner(decision: Decision, was: Fixture) -> None:
    followed = was.kept or was.outcome
    if not decision.keeping:
        _redraw_round_not_begun(decision, was)
    elif followed and format_of(decision.play(was.stage)).follows_results:
        decision.emit(e.AdvancementKept(was.id, followed))


def _redraw_round_not_begun(decision: Decision, corrected: Fixture) -> None:
    play = decision.play(corrected.stage)
    latest = len(play.draw.rounds)
    if corrected.round >= latest or any(f.begun for f in play.fixtures if f.round == latest):
        return
    decision.emit(e.RoundUndrawn(play.number, latest))
    if all(f.outcome for f in play.fixtures if f.round < latest) and not play.draw.has_vacancy:
        draw_round(decision, play.number)
