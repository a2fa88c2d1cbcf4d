"""A match's history cut into chapters, as the caller may see it: a deal each, or a tallied game."""

from collections.abc import Iterator, Sequence

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, names_at
from mus.app.core.service import Service
from mus.app.matches.queries import history_of, readable_match, show_match, viewer_of
from mus.rules import events as ev
from mus.rules.evolve import is_step
from mus.rules.review import game_number, judged_signals, states, undone_indexes
from mus.rules.state import Match
from mus.rules.text import Json
from mus.rules.views.events import history_view

LATEST_TALLIES = 6
_EVENTS_READ = 64


def read_chapters(context: RequestContext, match_id: str) -> Json:
    service, found = context.service, readable_match(context, match_id)
    viewer, opened = viewer_of(context.grant, found), found.opened
    events = [event for _, event in history_of(service, found)]
    visible = dict(history_view(events, viewer, names_at(service, found), opened=opened))
    for judged in judged_signals(events) if opened else ():
        visible[judged.index] |= {"true": judged.true, "caught_by": list(judged.caught_by)}
    return {
        "match": show_match(service, found, viewer),
        "opened": opened,
        "chapters": list(_chapters(events, visible, opened=opened)),
    }


def read_latest_steps(context: RequestContext, match_id: str) -> Json:
    """The match and its last chapter's steps, at the same cost however long it has lasted.

    Of a tallied game, only the latest few steps are given.
    """
    service, found = context.service, readable_match(context, match_id)
    if found.opened:
        story = read_chapters(context, match_id)
        return {"match": story["match"], "steps": story["chapters"][-1]["steps"]}
    viewer, events = viewer_of(context.grant, found), _tail(service, found)
    undone = undone_indexes(events)
    start, earlier = _last_turn(events, undone), found.match.seq - sum(map(ev.is_public, events))
    steps = [
        step | {"seq": earlier + step["seq"], "undone": index in undone}
        for index, step in history_view(events, viewer, names_at(service, found), opened=False)
        if index >= start
    ]
    return {"match": show_match(service, found, viewer), "steps": steps}


def _tail(service: Service, found: FoundMatch) -> list[ev.Event]:
    """From a deal or a tally that stands, so that no undo in it reaches further back."""
    events, undos, tallies = [], 0, 0
    for event in _backwards(service, found):
        events.append(event)
        if isinstance(event, ev.Undone | ev.SignalUndone):
            undos += 1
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


def _last_turn(events: Sequence[ev.Event], undone: set[int]) -> int:
    start, page = 0, dict[str, object](deal=None, won=None)
    for index, event in enumerate(events):
        if index in undone:
            continue
        if _turns_the_page(page, event):
            start, page = index, {"deal": None, "won": None}
        if isinstance(event, ev.CardsDealt | ev.GameWon):
            page["deal" if isinstance(event, ev.CardsDealt) else "won"] = event
    return start


def _chapters(
    events: Sequence[ev.Event], visible: dict[int, Json], *, opened: bool
) -> Iterator[Json]:
    undone = undone_indexes(events)
    chapter: Json | None = None
    for index, event, state in states(events):
        if index not in visible:
            continue
        stands = index not in undone
        if chapter and stands and _turns_the_page(chapter, event):
            yield chapter
            chapter = None
        chapter = chapter or _blank(state)
        chapter["steps"].append(visible[index] | {"undone": not stands})
        if stands:
            _note(chapter, event, state, opened=opened)
    if chapter:
        yield chapter


def _turns_the_page(chapter: Json, event: ev.Event) -> bool:
    if isinstance(event, ev.CardsDealt | ev.StonesTallied | ev.GameTallied):
        return chapter["deal"] is not None or chapter["won"] is not None
    # A ruling's stones belong to the game that they are paid in.
    return isinstance(event, ev.StonesPaid) and chapter["won"] is not None


def _blank(state: Match) -> Json:
    unknown = dict.fromkeys(("deal", "mano", "hands", "ending", "won"))
    return unknown | {"game": game_number(state), "steps": [], "ledger": []}


def _note(chapter: Json, event: ev.Event, state: Match, *, opened: bool) -> None:
    if deal := state.deal:
        hands = deal.hands if opened or deal.shown else None
        chapter |= {"deal": deal.number, "mano": deal.mano, "hands": hands}
    if isinstance(event, ev.StonesPaid):
        chapter["ledger"].append(chapter["steps"][-1] | {"score": state.score.stones})
    elif isinstance(event, ev.DealEnded):
        chapter["ending"] = event.ending
    elif isinstance(event, ev.GameWon):
        chapter["won"] = event.side
