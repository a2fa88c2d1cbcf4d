"""Routes for the style of a person, and of a tournament's players."""

from mus.api.routes.people import PERSON
from mus.api.routing import Routes
from mus.app.associations import style as of_people
from mus.app.core.context import RequestContext
from mus.app.core.paging import Page
from mus.app.tournaments import style as of_tournaments
from mus.schemas.queries import PageQuery
from mus.schemas.style import PersonStyleSchema, TournamentStyleSchema

route = Routes("style", "How often people cut, bet and bluff, and what luck they have had")


@route("GET /tournaments/<tournament>/style", query=PageQuery, reply=TournamentStyleSchema)
def get_tournament_style(
    context: RequestContext, tournament: str, query: Page
) -> of_tournaments.TournamentStyle:
    """Read the style of a tournament's players, together and one by one"""
    return of_tournaments.get_style(context, tournament, query)


@route(f"GET {PERSON}/style", reply=PersonStyleSchema)
def get_person_style(
    context: RequestContext, association: str, person: str
) -> of_people.PersonStyle:
    """Read a person's style, and their luck in each season"""
    return of_people.get_style(context, association, person)
