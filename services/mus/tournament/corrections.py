"""Changing what later matches were built on, and voiding none that has begun without consent."""

from collections.abc import Callable, Collection

from mus.rules.refusal import Conflict
from mus.tournament import events as e
from mus.tournament.commands import ConcludeFixture
from mus.tournament.draft import Draft
from mus.tournament.drawing import draw_round
from mus.tournament.formats import format_of
from mus.tournament.progress import carry_on
from mus.tournament.seating import reseat
from mus.tournament.state import Fixture

Change = Callable[[], None]


def with_consent(draft: Draft, change: Change, void: Collection[str], keep_draw: bool) -> None:
    """Make the change in full, then see what it cost."""
    change()
    voided = _voided(draft)
    begun = [fixture.id for fixture in voided if fixture.begun]
    if voided and keep_draw:
        _redo_keeping(draft, change)
    elif begun and set(void) != set(begun):
        raise Conflict(
            "would_void",
            "this would void matches begun or played ({count}): name them in void,"
            " or let them stand with keep_draw",
            count=len(begun),
            matches=begun,
        )


def sparing_play(draft: Draft, change: Change) -> None:
    """For changes where nobody can be asked: matches that have begun stand."""
    change()
    if any(fixture.begun for fixture in _voided(draft)):
        _redo_keeping(draft, change)


def _redo_keeping(draft: Draft, change: Change) -> None:
    draft.restart()
    draft.keeping = True
    change()


def _voided(draft: Draft) -> list[Fixture]:
    voidings = (event for event in draft.events if isinstance(event, e.FixtureVoided))
    return [draft.state.fixtures[voiding.match] for voiding in voidings]


def correct(draft: Draft, fixture: Fixture, command: ConcludeFixture) -> None:
    previous, outcome = fixture.outcome, command.outcome
    if previous is None or previous == outcome:
        return
    consent = (command.void, command.keep_draw)

    def change() -> None:
        draft.emit(e.FixtureCorrected(fixture.id, outcome, previous, command.reason, *consent))
        if outcome is None:
            reseat(draft, fixture.id, fixture.table)
        if outcome is None or outcome.winner != previous.winner:
            _after_new_winner(draft, fixture)
        carry_on(draft)

    draft.reason = command.reason
    with_consent(draft, change, *consent)


def _after_new_winner(draft: Draft, was: Fixture) -> None:
    followed = was.kept or was.outcome
    if not draft.keeping:
        _redraw_round_not_begun(draft, was)
    elif followed and format_of(draft.play(was.stage)).follows_results:
        draft.emit(e.AdvancementKept(was.id, followed))


def _redraw_round_not_begun(draft: Draft, corrected: Fixture) -> None:
    play = draft.play(corrected.stage)
    latest = len(play.draw.rounds)
    if corrected.round >= latest or any(f.begun for f in play.fixtures if f.round == latest):
        return
    draft.emit(e.RoundUndrawn(play.number, latest))
    if all(f.outcome for f in play.fixtures if f.round < latest) and not play.draw.has_vacancy:
        draw_round(draft, play.number)
