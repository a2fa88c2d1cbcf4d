"""A match's history cut into chapters, as the caller may see it: a deal each, or a tallied game."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, names_at
from mus.app.core.service import Service
from mus.app.matches.queries import ServedMatch, events_of, readable_match, show_match, viewer_of
from mus.rules import events as ev
from mus.rules.cards import Hands
from mus.rules.evolve import is_step
from mus.rules.review import game_number, judged_signals, ledger, states, undone_indexes
from mus.rules.state import Match
from mus.rules.terms import DealEnding
from mus.rules.text import Reader
from mus.rules.views.deal import CallView, call_view
from mus.rules.views.events import EventView, history_view
from mus.rules.views.ledger import LedgerLine, ledger_line
from mus.rules.views.viewer import Viewer

LATEST_TALLIES = 6
_EVENTS_READ = 64


class ReviewStep(EventView, frozen=True):
    """An event, with what later events and the cards tell of it."""

    undone: bool
    call: CallView | None
    untrue: bool = False
    """A signal that the hand did not bear out. Like `caught`, known once the match is opened."""

    caught: bool = False


class Chapter(Struct, frozen=True):
    game: int
    steps: tuple[ReviewStep, ...]
    ledger: tuple[LedgerLine, ...]
    """The payments that stand."""

    deal: int | None = None
    mano: int | None = None
    hands: Hands | None = None
    ending: DealEnding | None = None


class Review(Struct, frozen=True):
    match: ServedMatch
    opened: bool
    """Whether hands and signals are no longer secret."""

    chapters: tuple[Chapter, ...]


class LatestSteps(Struct, frozen=True):
    match: ServedMatch
    steps: tuple[ReviewStep, ...]


def read_chapters(context: RequestContext, match_id: str) -> Review:
    service, found = context.service, readable_match(context, match_id)
    viewer, opened = viewer_of(context.grant, found), found.opened
    events = events_of(service, found)
    steps = _steps(events, viewer, names_at(service, found), opened=opened)
    chapters = tuple(_chapters(events, steps, opened=opened))
    return Review(show_match(service, found, viewer), opened, chapters)


def read_latest_steps(context: RequestContext, match_id: str) -> LatestSteps:
    """The match and its last chapter's steps, at the same cost however long it has lasted.

    Of a tallied game, only the latest few steps are given.
    """
    service, found = context.service, readable_match(context, match_id)
    if found.opened:
        review = read_chapters(context, match_id)
        return LatestSteps(review.match, review.chapters[-1].steps)
    viewer, events = viewer_of(context.grant, found), _tail(service, found)
    start, earlier = _chapter_starts(events)[-1], found.match.seq - sum(map(ev.is_public, events))
    steps = _steps(events, viewer, names_at(service, found), opened=False)
    latest = (replace(s, seq=earlier + s.seq) for index, s in steps.items() if index >= start)
    return LatestSteps(show_match(service, found, viewer), tuple(latest))


def _steps(
    events: Sequence[ev.Event], viewer: Viewer, read: Reader, *, opened: bool
) -> dict[int, ReviewStep]:
    """The events that the viewer may see, by their index."""
    undone = undone_indexes(events)
    steps = {
        index: ReviewStep(e.seq, e.type, e.fields, index in undone, call_view(events[index]))
        for index, e in history_view(events, viewer, read, opened=opened)
    }
    for judged in judged_signals(events) if opened else ():
        untrue, caught = judged.true is False, bool(judged.caught_by)
        steps[judged.index] = replace(steps[judged.index], untrue=untrue, caught=caught)
    return steps


def _tail(service: Service, found: FoundMatch) -> list[ev.Event]:
    """The last events, back to a deal or a tally that stands: no undo in them reaches further."""
    events, undos, tallies = [], 0, 0
    for event in _backwards(service, found):
        events.append(event)
        if isinstance(event, ev.Undone | ev.SignalUndone):
            undos += 1
        elif isinstance(event, ev.MatchReopened):
            undos = found.snapshot.version  # It may reach any way back, so all is read.
        elif is_step(event) and undos:
            undos -= 1
        elif is_step(event):
            tallies += isinstance(event, ev.StonesTallied | ev.GameTallied)
            if isinstance(event, ev.CardsDealt) or tallies == LATEST_TALLIES:
                break
    return events[::-1]


def _backwards(service: Service, found: FoundMatch) -> Iterator[ev.Event]:
    for last in range(found.snapshot.version, 0, -_EVENTS_READ):
        records = list(service.events.read(found.id, max(last - _EVENTS_READ + 1, 1), last))
        yield from map(service.matches.codec.decode, reversed(records))


def _chapter_starts(events: Sequence[ev.Event]) -> list[int]:
    """The index of each chapter's first event."""
    starts, dealt, won, undone = [0], False, False, undone_indexes(events)
    for index, event in enumerate(events):
        if index in undone:
            continue
        plays_on = isinstance(event, ev.CardsDealt | ev.StonesTallied | ev.GameTallied)
        # A ruling's stones belong to the game that they are paid in.
        if (plays_on and (dealt or won)) or (won and isinstance(event, ev.StonesPaid)):
            starts.append(index)
            dealt = won = False
        dealt |= isinstance(event, ev.CardsDealt)
        won |= isinstance(event, ev.GameWon)
    return starts


def _chapters(
    events: Sequence[ev.Event], steps: Mapping[int, ReviewStep], *, opened: bool
) -> Iterator[Chapter]:
    after = [state for _, _, state in states(events)]
    paid = {entry.index: ledger_line(entry) for entry in ledger(events) if not entry.undone}
    starts = _chapter_starts(events)
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        shown = [index for index in range(start, end) if index in steps]
        chapter = Chapter(
            game_number(after[start]),
            tuple(steps[index] for index in shown),
            tuple(paid[index] for index in shown if index in paid),
        )
        standing = [(events[index], after[index]) for index in shown if not steps[index].undone]
        yield _with_deal(chapter, standing, opened=opened)


def _with_deal(
    chapter: Chapter, standing: Sequence[tuple[ev.Event, Match]], *, opened: bool
) -> Chapter:
    """Add the chapter's deal as it last stood, if it has one."""
    deal = next((state.deal for _, state in reversed(standing) if state.deal), None)
    if deal is None:
        return chapter
    endings = [event.ending for event, _ in standing if isinstance(event, ev.DealEnded)]
    return replace(
        chapter,
        deal=deal.number,
        mano=deal.mano,
        hands=deal.hands if opened or deal.shown else None,
        ending=endings[-1] if endings else None,
    )
