"""Correct a result, and void no match that has begun without the caller's consent."""

from collections.abc import Callable, Collection
from functools import partial

from mus.rules.refusal import Conflict
from mus.tournament import events as e
from mus.tournament.commands import ConcludeFixture
from mus.tournament.fixture import Fixture
from mus.tournament.formats import format_of
from mus.tournament.handlers.by_hand import still_fits
from mus.tournament.handlers.decision import Decision
from mus.tournament.handlers.draws import draw_round
from mus.tournament.handlers.qualifiers import hand_on_dropouts
from mus.tournament.handlers.reconcile import reconcile
from mus.tournament.handlers.tables import reseat

Change = Callable[[], None]


def with_consent(
    decision: Decision, change: Change, void: Collection[str], keep_draw: bool
) -> None:
    """Make the change, but refuse unless the caller agreed to void the matches already begun."""
    change()
    begun = voided_play(decision)
    if keep_draw and _voided(decision):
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
    if voided_play(decision):
        _redo_keeping(decision, change)


def voided_play(decision: Decision) -> list[str]:
    """The matches begun or played that the decision has voided so far."""
    return [fixture.id for fixture in _voided(decision) if fixture.begun]


def _redo_keeping(decision: Decision, change: Change) -> None:
    decision.restart()
    decision.keeping = True
    change()


def _voided(decision: Decision) -> list[Fixture]:
    voidings = (event for event in decision.events if isinstance(event, e.FixtureVoided))
    return [decision.state.fixtures[voiding.match] for voiding in voidings]


def correct(decision: Decision, fixture: Fixture, command: ConcludeFixture) -> None:
    decision.reason = command.reason
    change = partial(change_result, decision, fixture, command)
    with_consent(decision, change, command.void, command.keep_draw)


def change_result(decision: Decision, fixture: Fixture, command: ConcludeFixture) -> None:
    """Change or take back the result that counts, with all that follows from that."""
    previous, outcome = fixture.outcome, command.outcome
    if previous is None or previous == outcome:
        return
    consent = (command.void, command.keep_draw)
    decision.emit(e.FixtureCorrected(fixture.id, outcome, previous, command.reason, *consent))
    if outcome is None:
        reseat(decision, fixture.id, fixture.table)
    if outcome is None or outcome.winner != previous.winner:
        _after_new_winner(decision, fixture)
    reconcile(decision)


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
    if latest in play.draw.by_hand:
        # Only the organiser can make such a draw again, so it stands if it can.
        if not still_fits(play):
            decision.emit(e.RoundUndrawn(play.number, latest))
        return
    decision.emit(e.RoundUndrawn(play.number, latest))
    hand_on_dropouts(decision, play.number)
    if all(f.outcome for f in play.fixtures if f.round < latest) and not play.draw.has_vacancy:
        draw_round(decision, play.number)
