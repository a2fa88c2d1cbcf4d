"""A match's history cut into chapters, as the caller may see it: a deal each, or a tallied game."""

from collections.abc import Iterator, Sequence

from mus.app.call import Call
from mus.app.finding import names_at
from mus.app.matches import history_of, readable_match, show_match, viewer_of
from mus.rules import events as ev
from mus.rules.review import game_number, judged_signals, states, undone_indexes
from mus.rules.state import Match
from mus.rules.text import Json
from mus.rules.view import history_view


def read_chapters(call: Call, match_id: str) -> Json:
    service, found = call.service, readable_match(call, match_id)
    viewer, opened = viewer_of(call.grant, found), found.opened
    events = [event for _, event in history_of(service, found)]
    visible = dict(history_view(events, viewer, names_at(service, found), opened=opened))
    for judged in judged_signals(events) if opened else ():
        visible[judged.index] |= {"true": judged.true, "caught_by": list(judged.caught_by)}
    return {
        "match": show_match(service, found, viewer),
        "opened": opened,
        "chapters": list(_chapters(events, visible, opened=opened)),
    }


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
