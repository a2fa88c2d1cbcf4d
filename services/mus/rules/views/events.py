"""A match's events as a viewer may see them."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import json

from mus.rules import events as ev
from mus.rules.commands import snake_case
from mus.rules.terms import partner_of
from mus.rules.text import Json, Reader
from mus.rules.views.viewer import Viewer

SECRET_FIELDS: dict[type[ev.Event], tuple[str, ...]] = {
    ev.MatchStarted: ("secret",),
    ev.SeatClaimed: ("entropy",),
    ev.CardsDealt: ("hands", "stock"),
    ev.Discarded: ("cards", "draws"),
    ev.StockReshuffled: ("stock",),
    ev.CardsDrawn: ("cards",),
}
"""What public events hold back while the match is on, except from the seat that they are about."""

_TYPE_NAMES = {kind: snake_case(kind.__name__) for kind in ev.EVENT_TYPES}


def plain(value: object) -> Any:
    """Dicts and lists, just as a client would parse them."""
    return json.decode(json.encode(value))


def history_view(
    events: Sequence[ev.Event], viewer: Viewer, read: Reader, *, opened: bool
) -> Iterator[tuple[int, Json]]:
    seq = 0
    for index, event in enumerate(events):
        seq += ev.is_public(event)
        fields = plain(event) if opened else _while_on(event, viewer.seat)
        if fields is not None:
            yield (
                index,
                {"seq": seq, "type": _TYPE_NAMES[type(event)]} | _named(event, fields, read),
            )


def _while_on(event: ev.Event, seat: int | None) -> Json | None:
    own = seat is not None and getattr(event, "seat", None) == seat
    if isinstance(event, ev.SignalMade):
        return signal_view(event, seat) if own or seat in event.seen_by else None
    fields: Json = plain(event)
    if own:
        return fields
    if not ev.is_public(event):
        return None
    for name in SECRET_FIELDS.get(type(event), ()):
        del fields[name]
    # Only a match that the service deals has seats' tokens, and only there is the stock known.
    if isinstance(event, ev.CardsDealt) and event.stock and seat is not None:
        fields["hand"] = plain(event.hands[seat])
    return fields


def signal_view(signal: ev.SignalMade, seat: int | None) -> Json:
    """The maker learns whether the partner saw it; nobody learns who else did."""
    seen: Json = {"seat": signal.seat, "gesture": signal.gesture}
    if seat == signal.seat:
        seen["partner_saw"] = partner_of(signal.seat) in signal.seen_by
    return seen


def _player(player: ev.Player, read: Reader) -> Json:
    return {"id": player.id, "name": read(player.name)}


def _named(event: ev.Event, fields: Json, read: Reader) -> Json:
    if isinstance(event, ev.NamesErased):
        return {"count": len(event.texts)}
    if isinstance(event, ev.MatchOpened):
        fields["players"] = [_player(player, read) for player in event.players]
    elif isinstance(event, ev.PlayerSubstituted):
        fields["substitute"] = _player(event.substitute, read)
    # A payment's reason is one of the game's words; every other is something a person typed.
    elif fields.get("reason") and not isinstance(event, ev.StonesPaid):
        fields["reason"] = read(fields["reason"])
    return fields
