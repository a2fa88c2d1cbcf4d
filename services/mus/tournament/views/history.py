import re
from typing import Any

from mus.rules.text import Json, Reader, TextRef
from mus.rules.views.events import plain
from mus.tournament.events import Event, TextsErased, TournamentCreated

_TEXT_KEYS = {"name", "club", "reason", "player_names"}
_RULES_KEYS = {"rules", "stages"}


def event_view(event: Event, read: Reader) -> Json:
    kind = re.sub("(?<=.)([A-Z])", r"_\1", type(event).__name__).lower()
    if isinstance(event, TextsErased):
        return {"type": kind, "count": len(event.texts)}
    body = plain(event)
    if isinstance(event, TournamentCreated):
        # The tournament itself shows the seed, once knowing it can no longer sway the draw.
        del body["seed"]
    return {"type": kind, **_spelt_out(body, read)}


def _spelt_out(value: Any, read: Reader, key: str = "") -> Any:
    if isinstance(value, list):
        return [_spelt_out(item, read, key) for item in value]
    if isinstance(value, dict) and key not in _RULES_KEYS:
        return {name: _spelt_out(item, read, name) for name, item in value.items()}
    return read(TextRef(value)) if key in _TEXT_KEYS and value is not None else value
