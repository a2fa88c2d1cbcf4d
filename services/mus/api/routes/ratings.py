"""Routes for ratings, forecasts and seeding."""

from mus.api.routes.associations import A
from mus.api.routing import Routes
from mus.app.associations import ratings, seeding
from mus.app.associations.ratings import Forecast, ForecastQuery, RatingView
from mus.app.associations.seeding import SeedingBasis
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery
from mus.schemas.ratings import ForecastSchema, FourPeopleQuery, RatingSchema, SeedingSchema
from mus.schemas.tournament_replies import PairSchema
from mus.tournament.views.pairs import PairView

route = Routes("ratings", "How strong an association's people are, as far as results show")


@route(f"GET {A}/ratings", query=PageQuery, reply=page_of(RatingSchema))
def list_ratings(context: RequestContext, association: str, query: Page) -> Listing[RatingView]:
    """List people by rating, best first"""
    return ratings.list_ratings(context, association, query)


@route(f"GET {A}/forecast", query=FourPeopleQuery, reply=ForecastSchema)
def forecast_match(context: RequestContext, association: str, query: ForecastQuery) -> Forecast:
    """Give the chance that two people beat two others"""
    return ratings.forecast_match(context, association, query)


@route("POST /tournaments/<tournament>/seed", body=SeedingSchema, reply=page_of(PairSchema))
def seed_pairs(context: RequestContext, tournament: str, body: SeedingBasis) -> Listing[PairView]:
    """Set every pair's seed, before the draw (organiser)"""
    return seeding.seed_pairs(context, tournament, body)
