"""What OpenAPI says of the feeds' rows. It is read off the rows' own definitions."""

from typing import get_args, get_type_hints

from mus.app.displays.feeds.rows import ScoreRow
from mus.app.tournaments.spreadsheets.rows import STANDINGS_KEYS
from mus.rules.text import Json

_TEXT: Json = {"type": "string"}
_NUMBER: Json = {"anyOf": [{"type": "integer"}, {"const": ""}]}
_FRACTION: Json = {"anyOf": [{"type": "number"}, {"const": ""}]}
_EITHER: Json = {"type": ["integer", "string"]}

_STANDINGS_TEXTS = {
    *("name", "decided_by", "fate", "stones_complete", "reasons", "between_groups", "cycles"),
    *("stage_name", "players", "club", "pair"),
}
_EVERY_ROW = "A row has every key unless `keys` chooses some, and a blank is an empty string."


def row_schemas() -> dict[str, Json]:
    score = {key: _of_type(hint) for key, hint in get_type_hints(ScoreRow).items()}
    standings = {key: _TEXT if key in _STANDINGS_TEXTS else _NUMBER for key in STANDINGS_KEYS}
    standings["stage"] = {"anyOf": [{"type": "integer"}, {"const": "final"}]}
    return {
        "ScoreFeedRow": _row(score, "A match. Keys that end in 1 and 2 are its two pairs'."),
        "StandingsFeedRow": _row(standings, "A pair in one table, or in the final ranking."),
    }


def _of_type(hint: object) -> Json:
    kinds = set(get_args(hint) or [hint])
    if float in kinds:
        return _FRACTION
    return _TEXT if int not in kinds else _EITHER if str in kinds else _NUMBER


def _row(properties: dict[str, Json], description: str) -> Json:
    return {
        "type": "object",
        "description": f"{description} {_EVERY_ROW}",
        "properties": properties,
        "additionalProperties": False,
    }
