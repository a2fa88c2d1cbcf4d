"""Read an association's ratings, and forecast a match. Both are the same for every reader."""

from collections.abc import Mapping

from msgspec import Struct

from mus.app.access import roles
from mus.app.associations.reading import cut
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page
from mus.app.core.service import Service
from mus.association.ratings.fitting import USUAL
from mus.association.ratings.scale import PROVISIONAL_MATCHES, rating_of, uncertainty_of
from mus.association.ratings.skills import chance_of, newcomer
from mus.association.ratings.table import RankedSkill
from mus.association.state import no_person
from mus.rules.refusal import Refusal


class RatingView(Struct, frozen=True):
    person: str
    name: str
    rank: int
    rating: float
    uncertainty: float
    provisional: bool
    matches: int


class ForecastQuery(Struct, frozen=True):
    people: tuple[str, ...]


class Forecast(Struct, frozen=True):
    chance: float
    provisional: bool


def list_ratings(context: RequestContext, association: str, page: Page) -> Listing[RatingView]:
    """List those who have a rating, best first."""
    roles.check_token(context)
    state = find_association(context.service, association).now
    first = page.cursor or 0
    rows = cut(context.service.ratings.at(state.id, range(first, first + page.limit + 1)), page)
    return Listing(
        [_view(it.person, it.name, it.ranked) for it in rows.items if it.name], rows.next
    )


def ratings_of(service: Service, names: Mapping[str, str]) -> dict[str, RatingView]:
    """The ratings of those among these people, given with their names, who have one."""
    rated = service.ratings.of_people(names)
    return {person: _view(person, names[person], ranked) for person, ranked in rated.items()}


def forecast_match(context: RequestContext, association: str, query: ForecastQuery) -> Forecast:
    """The chance that the first two beat the last two. Anyone unrated counts as a newcomer."""
    roles.check_token(context)
    service = context.service
    state = find_association(service, association).now
    people = [state.survivor(person) for person in query.people]
    names = service.people.names(people)
    for given, person in zip(query.people, people, strict=True):
        if person not in state.people or person not in names:
            raise no_person(given)
    if len(set(people)) < len(people):
        raise Refusal("same_person_twice", "a match needs four different people")
    rated, spread = service.ratings.of_people(people), service.ratings.spread(state.id)
    four = [
        rated[it].skill if it in rated else newcomer(it, spread or USUAL.spread) for it in people
    ]
    return Forecast(
        chance=round(chance_of(four), 4),
        provisional=any(skill.matches < PROVISIONAL_MATCHES for skill in four),
    )


def _view(person: str, name: str, ranked: RankedSkill) -> RatingView:
    skill = ranked.skill
    return RatingView(
        person=person,
        name=name,
        rank=ranked.rank,
        rating=rating_of(skill.mean),
        uncertainty=uncertainty_of(skill.variance),
        provisional=skill.matches < PROVISIONAL_MATCHES,
        matches=skill.matches,
    )
