"""A match's events as a viewer may see them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, json

from mus.rules import events as ev
from mus.rules.commands import snake_case
from mus.rules.terms import partner_of
from mus.rules.text import Json, Reader
from mus.rules.views.disclosure import visible_fields
from mus.rules.views.texts import spelt_out
from mus.rules.views.viewer import Viewer

_TYPE_NAMES = {kind: snake_case(kind.__name__) for kind in ev.EVENT_TYPES}


class EventView(Struct, frozen=True):
    seq: int
    """A hidden event has that of the public one before it."""

    type: str
    fields: Json
    """Those of the event's own that the viewer may see, with its texts spelt out."""


def plain(value: object) -> Any:
    """The value as dicts and lists, just as a client would parse it."""
    return json.decode(json.encode(value))


def history_view(
    events: Sequence[ev.Event], viewer: Viewer, read: Reader, *, opened: bool
) -> Iterator[tuple[int, EventView]]:
    """Each event that the viewer may see, with its index. An `opened` history hides nothing."""
    seq = 0
    for index, event in enumerate(events):
        seq += ev.is_public(event)
        names = event.__struct_fields__ if opened else visible_fields(event, viewer.seat)
        if names is None:
            continue
        fields = _fields(event, names, read)
        if not opened and viewer.seat is not None:
            fields |= _told_to(viewer.seat, event)
        yield index, EventView(seq, _TYPE_NAMES[type(event)], fields)


def _fields(event: ev.Event, names: tuple[str, ...], read: Reader) -> Json:
    if isinstance(event, ev.NamesErased):
        return {"count": len(event.texts)}
    shown = spelt_out(event, read)
    return {name: getattr(shown, name) for name in names}


def _told_to(seat: int, event: ev.Event) -> Json:
    """This seat's own share of a field that is withheld."""
    # Only a match that the service deals has seats' tokens, and only there is the stock known.
    if isinstance(event, ev.CardsDealt) and event.stock:
        return {"hand": event.hands[seat]}
    if isinstance(event, ev.SignalMade) and event.seat == seat:
        return {"partner_saw": partner_of(seat) in event.seen_by}
    return {}
