"""A stage's sources in a form: the first as in `2.take`, and further ones as in `2.1.take`."""

from mus.rules.text import Json
from mus.tournament.limits import MAX_PAIRS, MAX_SOURCES
from mus.tournament.stage import Source
from mus.web.common import fields

EVERYBODY = Source(places=(1, MAX_PAIRS))
"""All the pairs of a stage, in the order of its table, however many come."""


def way_of(source: Source) -> str:
    """The choice under "Who plays" that stands for the source."""
    if source.places == EVERYBODY.places and not source.group:
        return "all"
    return "places" if source.places or source.group else source.take


def places_of(source: Source | None) -> tuple[int | None, int | None]:
    """The first and last place as they are typed: "down to the last" is left blank."""
    if source is None or source.places is None:
        return None, None
    first, last = source.places
    return first, None if last == MAX_PAIRS else last


def read_sources(prefix: str) -> Json | list[Json] | None:
    """One source, several, or None for the usual one. A further row left at "none" is dropped."""
    rows = (f"{prefix}{row}." for row in range(1, MAX_SOURCES + 1))
    first, more = _source(prefix), [_source(row) for row in rows if fields.text(f"{row}take")]
    return [first, *more] if more else first or None


def _source(prefix: str) -> Json:
    """Read only the fields that the form shows for the chosen way of taking pairs."""
    take, source = fields.text(f"{prefix}take"), fields.given(stage=fields.whole(f"{prefix}source"))
    if take == "rest":
        return source | fields.given(take=take, until_round=fields.whole(f"{prefix}until_round"))
    if take == "all":
        return source | {"places": [1, MAX_PAIRS]}
    if take != "places":
        return source
    first, last, group = (fields.whole(prefix + key) for key in ("first", "last", "group"))
    whole_group = group is not None and first is None and last is None
    places = [1 if first is None else first, MAX_PAIRS if last is None else last]
    return source | fields.given(group=group, places=None if whole_group else places)


def renumbered(stage: Json, kept: list[int]) -> Json:
    """Point a stage at its sources' new numbers, after earlier stages were removed."""

    def moved(source: Json) -> Json:
        old = source.get("stage")
        return source | {"stage": kept.index(old) + 1} if old in kept else source

    if (given := stage.get("from")) is None:
        return stage
    return stage | {"from": moved(given) if isinstance(given, dict) else list(map(moved, given))}
