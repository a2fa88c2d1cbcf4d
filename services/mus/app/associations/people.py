"""Find people, and read what each has played."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import islice

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.associations.ratings import ratings_of
from mus.app.associations.reading import careers_for, cut
from mus.app.associations.seasons.rankings import PersonSeason, seasons_of_person
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.texts import ERASED
from mus.association.career import (
    CareerEntry,
    CareerMatch,
    CareerTotals,
    SharedRecord,
    shared_records,
)
from mus.association.names import spelling_of
from mus.association.ratings.history import RatingPoint
from mus.association.state import no_person
from mus.store.careers import Careers, KnownPlayer

PEOPLE_A_QUERY = 50


class PeopleFilter(Page, frozen=True):
    q: str = ""
    """Words, or parts of words, that a spelling of the name holds."""


class MatchesFilter(Page, frozen=True):
    against: str | None = None
    partner: str | None = None


class PersonView(Struct, frozen=True):
    id: str
    name: str
    tournaments: int
    matches: int
    wins: int
    titles: int
    last_tournament: str | None
    rating: float | None = None
    uncertainty: float | None = None
    provisional: bool = True


class PersonDetail(PersonView, frozen=True, kw_only=True):
    entries: list[CareerEntry]
    partners: list[SharedRecord]
    opponents: list[SharedRecord]
    rating_history: list[RatingPoint]
    seasons: list[PersonSeason]


class MatchPlayer(Struct, frozen=True):
    name: str
    person: str | None


class PersonMatch(Struct, frozen=True):
    id: str
    tournament: str
    name: str
    day: date
    partners: list[MatchPlayer]
    opponents: list[MatchPlayer]
    games: tuple[int, int]
    won: bool
    walkover: bool
    verified: bool


def list_people(
    context: RequestContext, association: str, page: PeopleFilter
) -> Listing[PersonView]:
    careers = careers_for(context, association)
    found = careers.search(spelling_of(page.q).split(), page.cursor or 0, page.limit + 1)
    listed = cut(list(found.items()), page)
    return Listing(person_views(context, careers, dict(listed.items)), listed.next)


def suggest_names(context: RequestContext, association: str, typed: str, most: int) -> list[str]:
    """Give the names that hold what was typed, those that begin with it first."""
    if not (sought := spelling_of(typed)):
        return []
    names = careers_for(context, association).search(sought.split(), 0, 25 * most).values()

    def distance(name: str) -> tuple[bool, bool]:
        spelling = spelling_of(name)
        return not spelling.startswith(sought), f" {sought}" not in spelling

    return sorted(dict.fromkeys(names), key=distance)[:most]


def get_person(context: RequestContext, association: str, person: str) -> PersonDetail:
    careers = careers_for(context, association)
    view = person_view(context, association, person)
    matches = careers.matches(person)
    players = _players_in(careers, matches)
    names = careers.names({each.person for each in players.values() if each.person} - {person})

    def people(ids: Iterable[str]) -> list[str | None]:
        return [players[each].person for each in ids if each in players]

    return PersonDetail(
        **asdict(view),
        entries=careers.entries(person),
        partners=shared_records(((it, people(it.partners)) for it in matches), names),
        opponents=shared_records(((it, people(it.theirs)) for it in matches), names),
        rating_history=context.service.ratings.history(person),
        seasons=seasons_of_person(context, association, person),
    )


def list_matches(
    context: RequestContext, association: str, person: str, page: MatchesFilter
) -> Listing[PersonMatch]:
    """List a person's results, newest first; or only those against, or with, another."""
    careers = careers_for(context, association)
    name_of(context, careers, association, person)
    matches = careers.matches(person)
    players = _players_in(careers, matches)

    def named(ids: Iterable[str]) -> list[MatchPlayer]:
        known = (players[each] for each in ids if each in players)
        return [MatchPlayer(each.name or ERASED, each.person) for each in known]

    def is_wanted(match: CareerMatch) -> bool:
        sought = ((page.against, match.theirs), (page.partner, match.partners))
        return all(who in (None, *(it.person for it in named(ids))) for who, ids in sought)

    def show(match: CareerMatch) -> PersonMatch:
        return PersonMatch(
            id=match.id,
            tournament=match.tournament,
            name=match.name,
            day=match.day,
            partners=named(match.partners),
            opponents=named(match.theirs),
            games=(match.games_won, match.games_lost),
            won=match.won,
            walkover=match.walkover,
            verified=match.verified,
        )

    return paged(matches, page, lambda found: list(map(show, found)), is_wanted)


def person_view(context: RequestContext, association: str, person: str) -> PersonView:
    careers = careers_for(context, association)
    name = name_of(context, careers, association, person)
    return person_views(context, careers, {person: name})[0]


def person_views(
    context: RequestContext, careers: Careers, names: Mapping[str, str]
) -> list[PersonView]:
    """Show these people in this order, with their totals and ratings."""
    totals, ids = {}, iter(names)
    while batch := list(islice(ids, PEOPLE_A_QUERY)):
        totals.update(careers.totals(batch))
    ratings = ratings_of(context.service, names)

    def view(person: str, name: str) -> PersonView:
        shown = PersonView(person, name, **asdict(totals.get(person, CareerTotals())))
        if (it := ratings.get(person)) is None:
            return shown
        return replace(
            shown, rating=it.rating, uncertainty=it.uncertainty, provisional=it.provisional
        )

    return [view(person, name) for person, name in names.items()]


def name_of(context: RequestContext, careers: Careers, association: str, person: str) -> str:
    """Refuse alike a person who does not exist, and one whom the caller may not see."""
    find_association(context.service, association).now.person(person)
    if (name := careers.names([person]).get(person)) is None:
        raise no_person(person)
    return name


def _players_in(careers: Careers, matches: Sequence[CareerMatch]) -> dict[str, KnownPlayer]:
    return careers.players({each for it in matches for each in (*it.partners, *it.theirs)})
