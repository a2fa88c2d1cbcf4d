"""Cut a tournament into screenfuls for the hall."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, TypeVar

from flask_babel import gettext
from msgspec import Struct

from mus.app.associations.seasons.rankings import SeasonLeaders, SeasonRow
from mus.tournament.draw import is_pair
from mus.tournament.views.overview import stage_status
from mus.tournament.views.standings import RankedPair, StandingsRow, StandingsStage
from mus.web.common.columns import OwnColumn, columns_of
from mus.web.common.hall import Room
from mus.web.common.tournament_page import TournamentPage
from mus.web.displays.brackets import BracketWindow, bracket_windows
from mus.web.displays.hat import HatWindow, hat_window

T = TypeVar("T")

KINDS = frozenset({"matches", "results", "bracket", "standings", "season"})
ROWS = 8
# However large the tournament, the tables come round again after this many other slides.
BETWEEN_TABLES = 4


class StandingsPanel(Struct, frozen=True):
    title: str
    rows: list[StandingsRow]
    column: OwnColumn | None
    """The stage's own figure that takes the place of games, if it ranks by one first."""


SlideKind = Literal["matches", "bracket", "standings", "ranking", "entries", "hat", "season"]
SlideContent = (
    list[str]
    | BracketWindow
    | list[StandingsPanel]
    | list[RankedPair]
    | HatWindow
    | list[SeasonRow]
)
"""Matches and pairs are given by id, as only one slide's are built."""


class Slide(Struct, frozen=True):
    kind: SlideKind
    """The name of its template."""

    heading: str
    content: SlideContent
    part: int
    of: int


def slides_of(
    page: TournamentPage, room: Room, kinds: Collection[str], leaders: SeasonLeaders | None = None
) -> list[Slide]:
    """The slides of the wanted kinds, in order. There is always at least one.

    A draw from a hat has the screen to itself, or every other slide while matches are on.
    """
    if page.hat is None or (page.state.status != "open" and "matches" not in kinds):
        return _usual(page, room, kinds, _season(leaders) if leaders else [])
    [hat] = _numbered("hat", gettext("Draw by hand"), [hat_window(page.hat)])
    others = _usual(page, room, kinds, []) if room.on else []
    return [slide for other in others for slide in (hat, other)] or [hat]


def _usual(
    page: TournamentPage, room: Room, kinds: Collection[str], season: list[Slide]
) -> list[Slide]:
    if page.state.status == "open":
        return season if season and set(kinds) == {"season"} else _entries(page) + season
    tables, others = _matches(page, room) if "matches" in kinds else ([], [])
    others += _podiums(page) if "standings" in kinds else []
    others += _ranking(page) if "standings" in kinds and page.state.status == "finished" else []
    for stage in _stages_to_show(page):
        if page.format(stage).layout == "trees":
            others += _bracket(page, stage) if "bracket" in kinds else []
        elif "standings" in kinds:
            others += _standings(page, stage)
    if "results" in kinds and room.latest:
        others += _numbered("matches", gettext("Latest results"), [room.latest[:ROWS]])
    others += season
    slides = [slide for some in _chunks(others, BETWEEN_TABLES) for slide in (*tables, *some)]
    return slides or tables or _entries(page)


def _stages_to_show(page: TournamentPage) -> list[int]:
    """The stages that are running, and the finished ones that no other has followed."""
    state = page.state
    return [n for n in sorted(state.drawn) if _is_running(page, n) or not state.followers(n)]


def _is_running(page: TournamentPage, stage: int) -> bool:
    return stage_status(page.state, stage) == "running"


def _matches(page: TournamentPage, room: Room) -> tuple[list[Slide], list[Slide]]:
    """The slides of the tables, and those of every pair that is not at one.

    The first matches that wait for a table fill up the tables' last slide.
    """
    waiting, spare = room.next_for_both, -len(room.on) % ROWS
    soon = [turn for turn in waiting if not room.waits_for_date(turn)][:spare]
    first = room.on + [turn.match for turn in soon]
    free = set(room.free_pairs)
    later = [t.match for t in waiting if t not in soon and not free.isdisjoint(t.pairs)]
    named = room.busy.union(*(turn.pairs for turn in waiting))
    idle = free.union(_without_opponent(page)) - named
    resting = [pair for pair in _present(page) if pair in idle] if idle else []
    return _numbered("matches", gettext("At the tables"), _chunks(first, ROWS)), [
        *_numbered("matches", gettext("Up next"), _chunks(later, ROWS)),
        *_numbered("entries", gettext("Resting or waiting"), _chunks(resting, 2 * ROWS)),
    ]


def _without_opponent(page: TournamentPage) -> Iterator[str]:
    """The pairs whose next opponent is not known yet, and those with a bye in the latest round."""
    for stage, drawn in page.state.drawn.items():
        if not _is_running(page, stage):
            continue
        if drawn.draw.rounds:
            yield from drawn.draw.rounds[-1].byes
        elif page.format(stage).layout != "cross_tables" or drawn.draw.has_vacancy:
            waiting = (slot for slot in page.slots_without_match(stage) if None not in slot.sides)
            yield from (pair for slot in waiting for pair in filter(is_pair, slot.sides))


def _bracket(page: TournamentPage, stage: int) -> list[Slide]:
    return _numbered("bracket", page.stage_title(stage), bracket_windows(page, page.stage(stage)))


def _standings(page: TournamentPage, number: int) -> list[Slide]:
    groups = [g for stage in page.standings.stages if stage.stage == number for g in stage.groups]
    columns = columns_of(page.state, number)
    column = columns.own[0] if columns.lead == "own" else None
    panels = [
        StandingsPanel(page.group_title(number, group.group) if groups[1:] else "", rows, column)
        for group in groups
        for rows in _chunks(group.listed, ROWS)
    ]
    small = all(len(panel.rows) <= ROWS // 2 for panel in panels)
    titled = page.has_several_prizes or page.stages[number - 1].name
    heading = page.stage_title(number) if titled else gettext("Standings")
    return _numbered("standings", heading, _chunks(panels, 4 if small else 2))


def _podiums(page: TournamentPage) -> list[Slide]:
    def slide(stage: StandingsStage) -> Slide:
        places = [RankedPair(each.rank, each.pair, each.name, stage.stage) for each in stage.podium]
        heading = f"{page.stage_title(stage.stage)} · {gettext('Podium')}"
        return Slide("ranking", heading, places[: ROWS - 1], 1, 1)

    return list(map(slide, page.podiums))


def _ranking(page: TournamentPage) -> list[Slide]:
    """The whole ranking: its top across the screen, and the rest in two columns."""
    final = page.standings.final
    pages = [final[:ROWS], *_chunks(final[ROWS:], 2 * ROWS)] if final else []
    return _numbered("ranking", gettext("Final ranking"), pages)


def _season(leaders: SeasonLeaders) -> list[Slide]:
    tops = [*_chunks(leaders.people, ROWS), *_chunks(leaders.pairs[:ROWS], ROWS)]
    return _numbered("season", leaders.season.name, tops)


def _entries(page: TournamentPage) -> list[Slide]:
    pairs = _present(page)
    return _numbered("entries", gettext("Pairs"), _chunks(pairs, 2 * ROWS) or [pairs])


def _present(page: TournamentPage) -> list[str]:
    """The pairs that have not withdrawn, in order of entry."""
    withdrawn = set(page.state.withdrawn)
    return [pair for pair in page.state.pairs if pair not in withdrawn]


def _numbered(kind: SlideKind, heading: str, contents: Sequence[SlideContent]) -> list[Slide]:
    return [Slide(kind, heading, each, n, len(contents)) for n, each in enumerate(contents, 1)]


def _chunks(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
