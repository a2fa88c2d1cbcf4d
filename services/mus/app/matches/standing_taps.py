"""The taps of a match that can still be undone, read from its history."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch
from mus.app.core.service import Service
from mus.app.matches.queries import ServedMatch, history_of, readable_match
from mus.audit.chain import Record
from mus.rules import events as ev
from mus.rules.guards import steps_of
from mus.rules.outcome import Score
from mus.rules.review import game_number
from mus.rules.state import Match

MOST_COMMANDS = 16
"""In one tap. A longer write, such as an uploaded record, is undone move by move."""

MOST_SHOWN = 12
_EVENTS_READ = 128

Tallied = ev.StonesTallied | ev.GameTallied
_History = Sequence[tuple[Record, ev.Event]]


class StandingTap(Struct, frozen=True):
    event: ev.Event
    """What recorded its last command."""

    seqs: tuple[int, ...]
    """Every `seq` that names it, the lasting one first. A signal has none: `at` names it."""

    at: str
    actor: str
    game: int
    stones_before: Score
    ended_game: bool
    steps: int = 1


class _Written(Struct, frozen=True):
    event: ev.Event
    seqs: tuple[int, ...]
    at: str
    actor: str


def all_taps(service: Service, found: FoundMatch, actor: str) -> list[StandingTap]:
    """From the latest back. Commands that `actor` sent together are one tap."""
    return list(_taps(found.match, history_of(service, found), actor))


def latest_taps(service: Service, found: FoundMatch, actor: str) -> list[StandingTap]:
    """As `all_taps`, but only from the end of the history, so that the cost does not grow."""
    taps = list(_taps(found.match, _end_of_history(service, found), actor))
    # After a long run of undos, the last tap that stands lies further back.
    if found.match.last_step and not any(tap.seqs for tap in taps):
        return all_taps(service, found, actor)
    return taps


def read_undoable(context: RequestContext, match: ServedMatch) -> list[StandingTap]:
    """The latest taps that a pad may undo, oldest first. Signals are secret, and left out."""
    taps = latest_taps(context.service, readable_match(context, match.id), context.actor)
    # The match may have moved on since it was read for the page.
    shown = [tap for tap in taps if tap.seqs and tap.seqs[0] <= match.seq]
    return shown[:MOST_SHOWN][::-1]


def public_events_since(service: Service, found: FoundMatch, seq: int) -> list[ev.Event]:
    """What a phone that showed the match at `seq` has not seen, from the latest back."""
    unseen = max(found.match.seq - seq, 0)
    public: list[ev.Event] = []
    for read in (_end_of_history, history_of):
        if len(public) < unseen:
            public = [event for _, event in read(service, found)[::-1] if ev.is_public(event)]
    return public[:unseen]


def _end_of_history(service: Service, found: FoundMatch) -> _History:
    last, decode = found.snapshot.version, service.matches.codec.decode
    records = service.events.read(found.id, max(last - _EVENTS_READ + 1, 1), last)
    return [(record, decode(record)) for record in records]


def _taps(match: Match, history: _History, actor: str) -> Iterator[StandingTap]:
    for (_, by), write in groupby(_steps(match, history), lambda step: (step.at, step.actor)):
        steps = list(write)
        tallied = any(isinstance(step.event, Tallied) for step in steps)
        if tallied or by != actor or len(steps) > MOST_COMMANDS:
            yield from steps
        else:
            seqs = tuple(seq for step in steps for seq in step.seqs)
            yield replace(steps[0], seqs=seqs, steps=len(steps))


def _steps(match: Match, history: _History) -> Iterator[StandingTap]:
    """The match's own steps, each with its record, as far back as the history goes."""
    public, signals = _public_events(match, history), _standing_signals(history)
    game_after = game_number(match)
    for step in steps_of(match):
        written = (signals.pop() if signals else None) if step.hidden else public.get(step.seq)
        if written is None:
            return
        game = game_number(step.before)
        yield StandingTap(
            written.event,
            written.seqs,
            written.at,
            written.actor,
            game,
            step.before.score.stones,
            ended_game=game != game_after,
        )
        game_after = game


def _standing_signals(history: _History) -> list[_Written]:
    """Signals that one write undid and put back keep their earlier time, which names them."""
    signals: list[_Written] = []
    lifted: list[_Written] = []
    write = None
    for record, event in history:
        if write != record.at:
            write, lifted = record.at, []
        if isinstance(event, ev.SignalMade):
            first = lifted.pop(-2) if len(lifted) > 1 else None
            put_back = first if first and first.event == event else None
            signals.append(put_back or _Written(event, (), record.at, record.actor))
        elif isinstance(event, ev.SignalUndone) and signals:
            lifted.append(signals.pop())
    return signals


def _public_events(match: Match, history: _History) -> dict[int, _Written]:
    """By `seq`. Stones that one write undid and put back keep their earlier names and time."""
    public = [(record, event) for record, event in history if ev.is_public(event)]
    events: dict[int, _Written] = {}
    lifted: list[int] = []
    write = None
    for seq, (record, event) in enumerate(public, match.seq - len(public) + 1):
        written = _Written(event, (seq,), record.at, record.actor)
        if write != record.at:
            write, lifted = record.at, []
        if isinstance(event, ev.Undone):
            lifted.append(event.about)
        elif isinstance(event, ev.StonesTallied) and len(lifted) > 1:
            # The deepest of those lifted is the one that was taken back.
            first = events.get(lifted.pop(-2))
            if first and first.event == event:
                written = replace(first, seqs=(*first.seqs, seq))
        events[seq] = written
    return events
