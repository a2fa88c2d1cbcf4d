"""Cut a tournament into screenfuls for the hall."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, TypeVar

from flask_babel import gettext
from msgspec import Struct

from mus.tournament.views.bracket import BracketStage
from mus.tournament.views.pairs import PairView
from mus.tournament.views.standings import RankedPair, StandingsRow
from mus.web.common.hall import Room, room_of
from mus.web.common.match_cards import MatchCard
from mus.web.common.tournament_page import TournamentPage
from mus.web.displays.brackets import BracketWindow, bracket_windows

T = TypeVar("T")

KINDS = frozenset({"matches", "results", "bracket", "standings"})
ROWS = 8
# However large the tournament, the tables come round again after this many other slides.
BETWEEN_TABLES = 4


class StandingsPanel(Struct, frozen=True):
    title: str
    rows: list[StandingsRow]


SlideKind = Literal["matches", "bracket", "standings", "ranking", "entries"]
SlideContent = (
    list[MatchCard] | BracketWindow | list[StandingsPanel] | list[RankedPair] | list[PairView]
)


class Slide(Struct, frozen=True):
    kind: SlideKind
    """The name of its template."""

    heading: str
    content: SlideContent
    part: int
    of: int


def slides_of(page: TournamentPage, kinds: Collection[str]) -> list[Slide]:
    """The slides of the wanted kinds, in order. There is always at least one."""
    if page.state.status == "open":
        return _entries(page)
    room = room_of(page)
    tables, others = _matches(page, room) if "matches" in kinds else ([], [])
    others += _ranking(page) if "standings" in kinds else []
    for stage in _stages_to_show(page):
        if page.format(stage.stage).layout == "trees":
            others += _bracket(page, stage) if "bracket" in kinds else []
        elif "standings" in kinds:
            others += _standings(page, stage.stage)
    if "results" in kinds and room.latest:
        others += _numbered("matches", gettext("Latest results"), [room.latest[:ROWS]])
    slides = [slide for some in _chunks(others, BETWEEN_TABLES) for slide in (*tables, *some)]
    return slides or tables or _entries(page)


def _stages_to_show(page: TournamentPage) -> list[BracketStage]:
    """The stages that are running, and the finished ones that no other has followed."""
    drawn = [stage for stage in page.bracket.stages if stage.status != "waiting"]
    sources = {stage.source.stage for stage in drawn if stage.source}
    return [stage for stage in drawn if stage.status == "running" or stage.stage not in sources]


def _matches(page: TournamentPage, room: Room) -> tuple[list[Slide], list[Slide]]:
    """The slides of the tables, and those of every pair that is not at one.

    The first matches that wait for a table fill up the tables' last slide.
    """
    waiting = list(_next_of_each_pair(room.waiting))
    spare = -len(room.on) % ROWS
    first = room.on + waiting[:spare]
    free = set(room.free_pairs)
    later = [match for match in waiting[spare:] if not free.isdisjoint(match.pairs)]
    named = {pair for match in first + later for pair in match.pairs}
    idle = free.union(_without_opponent(page)) - named
    resting = [pair for pair in page.pairs.values() if pair.id in idle and not pair.withdrawn]
    return _numbered("matches", gettext("At the tables"), _chunks(first, ROWS)), [
        *_numbered("matches", gettext("Up next"), _chunks(later, ROWS)),
        *_numbered("entries", gettext("Resting or waiting"), _chunks(resting, 2 * ROWS)),
    ]


def _without_opponent(page: TournamentPage) -> Iterator[str]:
    """The pairs whose next opponent is not known yet, and those with a bye in the latest round."""
    for stage in page.bracket.stages:
        for each in stage.rounds if stage.status == "running" else ():
            for slot in each.slots:
                rests = slot.status == "bye" and each is stage.rounds[-1]
                if rests or slot.status == "undecided":
                    yield from (side.pair for side in slot.sides if side.pair)


def _next_of_each_pair(waiting: list[MatchCard]) -> Iterator[MatchCard]:
    named: set[str] = set()
    for match in waiting:
        if named.isdisjoint(match.pairs):
            yield match
        named.update(match.pairs)


def _bracket(page: TournamentPage, stage: BracketStage) -> list[Slide]:
    return _numbered("bracket", page.stage_title(stage.stage), bracket_windows(page, stage))


def _standings(page: TournamentPage, number: int) -> list[Slide]:
    groups = [g for stage in page.standings.stages if stage.stage == number for g in stage.groups]
    panels = [
        StandingsPanel(gettext("Group %(number)s", number=group.group) if groups[1:] else "", rows)
        for group in groups
        for rows in _chunks(group.listed, ROWS)
    ]
    small = all(len(panel.rows) <= ROWS // 2 for panel in panels)
    return _numbered("standings", gettext("Standings"), _chunks(panels, 4 if small else 2))


def _ranking(page: TournamentPage) -> list[Slide]:
    """The whole ranking: its top across the screen, and the rest in two columns."""
    final = page.standings.final
    pages = [final[:ROWS], *_chunks(final[ROWS:], 2 * ROWS)] if final else []
    return _numbered("ranking", gettext("Final ranking"), pages)


def _entries(page: TournamentPage) -> list[Slide]:
    pairs = [pair for pair in page.pairs.values() if not pair.withdrawn]
    return _numbered("entries", gettext("Pairs"), _chunks(pairs, 2 * ROWS) or [pairs])


def _numbered(kind: SlideKind, heading: str, contents: Sequence[SlideContent]) -> list[Slide]:
    return [Slide(kind, heading, each, n, len(contents)) for n, each in enumerate(contents, 1)]


def _chunks(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
