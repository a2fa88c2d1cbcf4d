"""A draw, standings or a podium in the reader's language, ready to be written or drawn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from flask_babel import gettext, ngettext, pgettext
from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.slices import sliced
from mus.app.core.texts import ERASED
from mus.http.publishing import SummaryWanted
from mus.rules.refusal import Conflict, NotFound
from mus.schemas.publishing import SummaryKind
from mus.tournament.views.podiums import PLACES, PodiumPlace
from mus.tournament.views.standings import RankedPair, StandingsRow, StandingsStage
from mus.web.common.columns import columns_of
from mus.web.common.links import public_url
from mus.web.common.match_cards import MatchCard
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.publishing.previews import occasion, progress

MOST_PAIRS = 128
"""A summary names no more than these, and says how many lines it leaves out."""

UNPLACED = "–"


class SummaryLine(Struct, frozen=True):
    """A pair, a match of two, or without names a remark, which is then in `lead`."""

    lead: str
    """A pair's place, or where and when a match is played."""

    names: tuple[str, ...] = ()
    figures: str = ""
    winner: int | None = None


class SummarySection(Struct, frozen=True):
    heading: str
    lines: Sequence[SummaryLine]


class Summary(Struct, frozen=True):
    kind: SummaryKind
    tournament: str
    occasion: str
    title: str
    sections: Sequence[SummarySection]
    address: str
    """Of the page that has it all; empty if that is private."""

    left_out: int = 0

    @property
    def line_count(self) -> int:
        return sum(len(section.lines) for section in self.sections)

    @property
    def more(self) -> str:
        if not self.left_out:
            return ""
        return str(ngettext("… and %(num)s more", "… and %(num)s more", self.left_out))

    def cut_to(self, count: int) -> "Summary":
        """The same with only its first lines."""
        kept, room = [], count
        for section in self.sections:
            if room > 0:
                kept.append(replace(section, lines=section.lines[:room]))
            room -= len(section.lines)
        return replace(self, sections=kept, left_out=self.left_out + max(0, -room))


def titles() -> dict[SummaryKind, str]:
    return {
        "draw": gettext("Who meets whom"),
        "standings": gettext("Standings"),
        "podium": gettext("Podium"),
        "pairs": gettext("Pairs"),
    }


def summary_of(page: TournamentPage, wanted: SummaryWanted) -> Summary:
    if wanted.stage and wanted.stage > len(page.state.stages):
        raise NotFound("no_such_stage", "there is no stage {stage}", stage=wanted.stage)
    kind = wanted.show or _usual_kind(page, wanted)
    sections = list(_SECTIONS[kind](page, wanted))
    if not sections and kind not in ("pairs", "cover"):
        raise Conflict("nothing_to_share", "that has not been drawn or decided yet")
    # Beside matches with dates of their own, the day on which it all began would mislead.
    is_dated = kind == "draw" and page.state.diary.dates
    whole = Summary(
        kind,
        _readable(page.overview.name),
        "" if is_dated else _readable(occasion(page.overview)),
        titles().get(kind) or progress(page.overview),
        [replace(each, heading=_readable(each.heading)) for each in sections],
        "" if page.state.private else public_url(f"/t/{page.state.id}{_TABS.get(kind, '')}"),
    )
    return whole.cut_to(_lines_that_fit(sections))


def _usual_kind(page: TournamentPage, wanted: SummaryWanted) -> SummaryKind:
    if wanted.round:
        return "draw"
    if not page.state.drawn:
        return "pairs"
    if wanted.stage not in page.state.final_tables and page.state.status != "finished":
        return "draw"
    return "podium" if any(_podiums(page, wanted)) else "standings"


def _lines_that_fit(sections: Iterable[SummarySection]) -> int:
    count = pairs = 0
    for line in (line for section in sections for line in section.lines):
        if (pairs := pairs + (len(line.names) or 1)) > MOST_PAIRS:
            break
        count += 1
    return count


def _draw(page: TournamentPage, wanted: SummaryWanted) -> Iterator[SummarySection]:
    for key in _rounds(page, wanted):
        by_title: dict[str, list[SummaryLine]] = defaultdict(list)
        for match in sorted(page.cards(page.rounds[key]), key=_listing_order):
            by_title[match.title].append(_match(match))
        heading = gettext("Byes") if len(by_title) > 1 else next(iter(by_title))
        for name in map(_readable, _resting(page, *key)):
            by_title[heading].append(SummaryLine(gettext("Bye: %(pair)s", pair=name)))
        yield from (SummarySection(title, lines) for title, lines in by_title.items())


def _resting(page: TournamentPage, stage: int, number: int) -> list[str]:
    """The names of the pairs with a bye. A league records none: there they just have no match."""
    if page.format(stage).layout != "cross_tables":
        return page.byes.get((stage, number), [])
    playing = {pair for m in page.rounds[stage, number] for pair in page.state.fixtures[m].pairs}
    members = (each.pair for group in page.stage(stage).groups for each in group.pairs)
    resting = (page.pair(pair) for pair in members if pair not in playing)
    return [pair.name for pair in resting if not pair.withdrawn]


def _listing_order(match: MatchCard) -> tuple[int, int]:
    return match.group or 0, match.number


def _rounds(page: TournamentPage, wanted: SummaryWanted) -> list[tuple[int, int]]:
    """The round asked for; or each stage's earliest that is not over; or else the last.

    Of a bracket, every round with a match to play is taken, as they are played side by side.
    """
    drawn = [key for key in page.rounds if wanted.stage in (None, key[0])]
    if wanted.round:
        return [key for key in drawn if key[1] == wanted.round][-1:]
    coming = {(turns[0].stage, turns[0].round) for turns in page.state.hall.turns.values()}
    unfinished = [key for key in drawn if key in coming]
    earliest = dict(reversed(unfinished))
    shown = [(s, n) for s, n in unfinished if n == earliest[s] or page.format(s).layout == "trees"]
    return shown or drawn[-1:]


def _match(match: MatchCard) -> SummaryLine:
    names = tuple(map(_readable, match.names))
    if match.annulled:
        return SummaryLine(pgettext("a result", "Annulled"), names)
    if match.over:
        note = gettext("walkover") if match.absent else ""
        return SummaryLine(note, names, "{}–{}".format(*match.score), match.winner)
    table = gettext("Table %(number)s", number=match.table) if match.table else None
    date = match.scheduled_at and languages.local_time(match.scheduled_at)
    return SummaryLine(" · ".join(filter(None, (table, date))), names)


def _standings(page: TournamentPage, wanted: SummaryWanted) -> Iterator[SummarySection]:
    if page.standings.final and not wanted.stage and len(page.state.stages) > 1:
        yield SummarySection(gettext("Final standings"), _places(page, page.standings.final))
        return
    drawn = [s for s in page.standings.stages if s.groups and wanted.stage in (None, s.stage)]
    for stage in [each for each in drawn if each.status == "running"] or drawn[-1:]:
        for group in stage.groups:
            lines = [_standing(page, stage, row) for row in sliced(group.listed)]
            yield SummarySection(_table_heading(page, stage, group.group), lines)


def _table_heading(page: TournamentPage, stage: StandingsStage, group: int) -> str:
    """A table's name, and what the figures of its lines are."""
    several = len(stage.groups) > 1
    own = [page.stage_title(stage.stage)] if stage.name or not several else []
    name = " · ".join([*own, *([page.group_title(stage.stage, group)] if several else [])])
    columns = (column.title for column in columns_of(page.state, stage.stage).own[:1])
    return f"{name} ({' · '.join([gettext('Won–lost'), *columns])})"


def _standing(page: TournamentPage, stage: StandingsStage, row: StandingsRow) -> SummaryLine:
    own = (str(each.figure(row) or 0) for each in columns_of(page.state, stage.stage).own[:1])
    figures = " · ".join([f"{row.won}–{row.lost}", *own])
    return SummaryLine(str(row.place or UNPLACED), (_name(page, row.pair),), figures)


def _podiums(page: TournamentPage, wanted: SummaryWanted) -> Iterator[SummarySection]:
    """The champions' podium, and that of each stage which has prizes of its own."""
    final = page.standings.final if page.state.status == "finished" else []
    own = [s for s in page.standings.stages if s.podium and s.stage in page.state.final_tables]
    if final and wanted.stage in (None, final[0].stage):
        main = next((stage for stage in own if stage.stage == final[0].stage), None)
        name = page.stages[final[0].stage - 1].name and page.stage_title(final[0].stage)
        heading = " · ".join(filter(None, (gettext("Txapeldunak · Champions"), name)))
        top = main.podium if main else [place for place in final if place.rank <= PLACES]
        yield SummarySection(heading, _places(page, top))
        own = [stage for stage in own if stage is not main]
    for stage in own:
        if wanted.stage in (None, stage.stage):
            yield SummarySection(page.stage_title(stage.stage), _places(page, stage.podium))


def _places(page: TournamentPage, places: Iterable[RankedPair | PodiumPlace]) -> list[SummaryLine]:
    return [SummaryLine(str(each.rank), (_name(page, each.pair),)) for each in sliced(places)]


def _pairs(page: TournamentPage, _: SummaryWanted) -> Iterator[SummarySection]:
    entered = enumerate((pair for pair in page.pairs.values() if not pair.withdrawn), 1)
    lines = [SummaryLine(str(number), (_readable(pair.name),)) for number, pair in entered]
    yield SummarySection(progress(page.overview), lines)


def _cover(page: TournamentPage, _: SummaryWanted) -> Iterator[SummarySection]:
    if page.state.status == "finished":
        for top in islice(_podiums(page, SummaryWanted()), 1):
            yield replace(top, lines=top.lines[:1])


def _name(page: TournamentPage, pair: str) -> str:
    """A pair's name from the state: the stored standings may not have heard of an erasure yet."""
    return _readable(page.pair(pair).name)


def _readable(text: str) -> str:
    return text.replace(ERASED, gettext("(erased)"))


_SECTIONS = {
    "draw": _draw,
    "standings": _standings,
    "podium": _podiums,
    "pairs": _pairs,
    "cover": _cover,
}
_TABS = {"draw": "/matches", "standings": "/standings", "pairs": "/pairs"}
