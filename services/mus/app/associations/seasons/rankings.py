"""Read a season's rankings. They are the same for every reader, and hold nothing private."""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import islice

from msgspec import UNSET, Struct, UnsetType

from mus.app.associations.seasons.defining import SeasonView, public_state, season_of, season_view
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import EVERYTHING, Listing, Page
from mus.app.core.service import Service
from mus.association.facts import TournamentFacts
from mus.association.seasons.ranking import Earning, LeftOut, Ranked, SeasonLine, total_of
from mus.association.seasons.terms import as_number

LINES_AT_ONCE = 100


class RankingPage(Page, frozen=True):
    of: Ranked = "people"


class SeasonResult(Struct, frozen=True, gc=False):
    tournament: str
    name: str
    day: date
    verified: bool
    place: int
    weight: float
    points: float
    counted: bool
    left_out: LeftOut | None


class SeasonRow(Struct, frozen=True):
    person: str | UnsetType
    """Only in the ranking of people."""

    name: str
    rank: int
    points: float
    people: tuple[str, ...]
    results: list[SeasonResult]


class PersonSeason(Struct, frozen=True):
    season: str
    name: str
    rank: int
    points: float
    results: list[SeasonResult]


class SeasonLeaders(Struct, frozen=True):
    season: SeasonView
    people: list[SeasonRow]
    pairs: list[SeasonRow]


def list_ranking(
    context: RequestContext, association: str, season: str, page: RankingPage
) -> Listing[SeasonRow]:
    public_state(context, association).season(season)
    return _page(context.service, season, page)


def whole_ranking(
    service: Service, season: str, of: Ranked, most: int | None = None
) -> Iterator[SeasonRow]:
    """The rows as of one moment, spelt out a page at a time. No access is checked."""
    lines = service.seasons.lines(season, of, 0, most or EVERYTHING.limit)
    while some := list(islice(lines, LINES_AT_ONCE)):
        yield from _rows(service, some)


def seasons_of_person(context: RequestContext, association: str, person: str) -> list[PersonSeason]:
    """Where a person stands in each season that they have played in, newest first."""
    service, state = context.service, public_state(context, association)
    lines = dict(service.seasons.of_people([person]))
    return [
        PersonSeason(it.id, season_view(service, state, it).name, row.rank, row.points, row.results)
        for it in reversed(list(state.seasons.values()))
        if it.id in lines
        for row in _rows(service, [lines[it.id]])
    ]


def leaders_around(service: Service, tournament: str, most: int) -> SeasonLeaders | None:
    """The top of both rankings of the season that a tournament counts towards."""
    if (season := season_of(service, tournament)) is None:
        return None
    people = _page(service, season.id, RankingPage(most)).items
    pairs = _page(service, season.id, RankingPage(most, of="pairs")).items
    return SeasonLeaders(season, people, pairs)


def season_to_seed_by(service: Service, tournament: str) -> str | None:
    """A tournament's own season if anybody is ranked in it, else the newest in which anybody is."""
    if (holder := service.holdings.holder(tournament)) is None:
        return None
    state = find_association(service, holder).now
    own = [counting.season] if (counting := state.countings.get(tournament)) else []
    return next(filter(service.seasons.any_in, [*own, *reversed(list(state.seasons))]), None)


def season_points(service: Service, season: str, people: Collection[str]) -> dict[str, float]:
    """The points of those among these people who have any."""
    lines = (line for its, line in service.seasons.of_people(people) if its == season)
    return {line.people[0]: total for line in lines if (total := total_of(line.earnings))}


def _page(service: Service, season: str, page: RankingPage) -> Listing[SeasonRow]:
    start = page.cursor or 0
    lines = list(service.seasons.lines(season, page.of, start, page.limit + 1))
    following = str(start + page.limit) if len(lines) > page.limit else None
    return Listing(list(_rows(service, lines[: page.limit])), following)


def _rows(service: Service, lines: Sequence[SeasonLine]) -> Iterator[SeasonRow]:
    """Lines lag by a moment, so leave out whatever has been erased or made private since."""
    names = service.people.names({person for line in lines for person in line.people})
    known = service.seasons.tournaments({it.tournament for line in lines for it in line.earnings})
    public = {key: facts for key, facts in known.items() if not facts.private}
    for line in lines:
        earnings = [each for each in line.earnings if each.tournament in public]
        if earnings and all(person in names for person in line.people):
            yield SeasonRow(
                person=UNSET if line.people[1:] else line.people[0],
                name=" / ".join(names[person] for person in line.people),
                rank=line.rank,
                points=as_number(total_of(earnings)),
                people=line.people,
                results=[_result(each, public[each.tournament]) for each in earnings],
            )


def _result(earning: Earning, facts: TournamentFacts) -> SeasonResult:
    return SeasonResult(
        tournament=facts.id,
        name=facts.name,
        day=facts.day,
        verified=facts.verified,
        place=earning.place,
        weight=as_number(earning.weight),
        points=as_number(earning.points),
        counted=not earning.left_out,
        left_out=earning.left_out,
    )
