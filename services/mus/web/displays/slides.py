"""Cutting a tournament into screenfuls for the hall."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from flask_babel import gettext

from mus.rules.text import Json
from mus.web.common.hall import hall_of
from mus.web.common.tournament_page import TournamentPage
from mus.web.displays.brackets import bracket_windows

T = TypeVar("T")

KINDS = frozenset({"matches", "results", "bracket", "standings"})
ROWS = 8
# However large the tournament, the tables come round again after this many other slides.
BETWEEN_TABLES = 4


def slides_of(picture: TournamentPage, kinds: Collection[str]) -> list[Json]:
    if picture.state.status == "open":
        return _entries(picture)
    room, stages = hall_of(picture), _stages_to_show(picture)
    tables = _matches(room) if "matches" in kinds else []
    others = _ranking(picture) if "standings" in kinds else []
    for stage in stages:
        if stage["format"].endswith("_elimination"):
            others += _bracket(picture, stage) if "bracket" in kinds else []
        elif "standings" in kinds:
            others += _standings(picture, stage["stage"])
    if "results" in kinds and room["latest"]:
        others += _numbered("matches", gettext("Latest results"), [room["latest"][:ROWS]])
    slides = [slide for some in _chunks(others, BETWEEN_TABLES) for slide in (*tables, *some)]
    return slides or tables or _entries(picture)


def _stages_to_show(picture: TournamentPage) -> list[Json]:
    drawn = [stage for stage in picture.bracket["stages"] if stage["status"] != "waiting"]
    sources = {stage["from"]["stage"] for stage in drawn if stage["from"]}
    return [s for s in drawn if s["status"] == "running" or s["stage"] not in sources]


def _matches(room: Json) -> list[Json]:
    """Matches that wait for a table fill up the last page."""
    spare = -len(room["on"]) % ROWS if room["on"] else ROWS
    rows = room["on"] + list(islice(_each_pair_s_next(room["waiting"]), spare))
    heading = gettext("At the tables") if room["on"] else gettext("Up next")
    return _numbered("matches", heading, _chunks(rows, ROWS))


def _each_pair_s_next(waiting: list[Json]) -> Iterator[Json]:
    named: set[str] = set()
    for match in waiting:
        if named.isdisjoint(match["pairs"]):
            yield match | {"waits": True}
        named.update(match["pairs"])


def _bracket(picture: TournamentPage, stage: Json) -> list[Json]:
    windows = bracket_windows(picture, stage)
    return _numbered("bracket", picture.stage_title(stage["stage"]), windows)


def _standings(picture: TournamentPage, number: int) -> list[Json]:
    groups = [g for s in picture.standings["stages"] if s["stage"] == number for g in s["groups"]]
    panels = [
        {
            "title": gettext("Group %(number)s", number=group["group"]) if groups[1:] else "",
            "rows": rows,
        }
        for group in groups
        for rows in _chunks(group["rows"], ROWS)
    ]
    small = all(len(panel["rows"]) <= ROWS // 2 for panel in panels)
    return _numbered("standings", gettext("Standings"), _chunks(panels, 4 if small else 2))


def _ranking(picture: TournamentPage) -> list[Json]:
    final = picture.standings["final"]
    return _numbered("ranking", gettext("Final ranking"), [final[:ROWS]] if final else [])


def _entries(picture: TournamentPage) -> list[Json]:
    pairs = [pair for pair in picture.pairs.values() if not pair["withdrawn"]]
    return _numbered("entries", gettext("Pairs"), _chunks(pairs, 2 * ROWS) or [[]])


def _numbered(kind: str, heading: str, contents: Sequence[object]) -> list[Json]:
    return [
        {"kind": kind, "heading": heading, "content": content, "part": part, "of": len(contents)}
        for part, content in enumerate(contents, 1)
    ]


def _chunks(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
