"""Routes for creating, reading and running tournaments."""

from mus.api.incoming import hand_draw_body
from mus.api.queries import AsOf
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.app.tournaments import copying, draws, fixtures, queries, setup, ties
from mus.app.tournaments.requests import (
    NewTournament,
    PlanQuery,
    TieOrder,
    TournamentChange,
    Undrawing,
)
from mus.rules.text import Json
from mus.schemas.common import page_of
from mus.schemas.created import CreatedTournamentSchema
from mus.schemas.draws import DrawnTournamentSchema, DrawRequestSchema
from mus.schemas.plan_replies import PlanSchema
from mus.schemas.queries import FixtureQuery, MomentQuery, PageQuery, TournamentQuery
from mus.schemas.tournament import (
    CopySchema,
    NewTournamentSchema,
    PlanQuerySchema,
    TieOrderSchema,
    TournamentChangeSchema,
    UndrawingSchema,
)
from mus.schemas.tournament_replies import FixtureSchema, TournamentEventSchema, TournamentSchema
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.overview import TournamentView
from mus.tournament.views.plan import PlanView

route = Routes("tournaments", "Setting a tournament up and running it")


@route("POST /tournaments", body=NewTournamentSchema, reply=CreatedTournamentSchema, status=201)
def create_tournament(context: RequestContext, body: NewTournament) -> setup.CreatedTournament:
    """Create a tournament (admin or secretary)"""
    return setup.create_tournament(context, body)


@route(
    "POST /tournaments/<tournament>/copy",
    body=CopySchema,
    reply=CreatedTournamentSchema,
    status=201,
)
def copy_tournament(
    context: RequestContext, tournament: str, body: copying.CopyRequest
) -> setup.CreatedTournament:
    """Create a tournament like this one, less its dates or results (admin, secretary)"""
    return copying.copy_tournament(context, tournament, body)


@route("GET /tournaments", query=TournamentQuery, reply=page_of(TournamentSchema))
def list_tournaments(
    context: RequestContext, query: queries.TournamentFilter
) -> Listing[TournamentView]:
    """List tournaments, newest first"""
    return queries.list_tournaments(context, query)


@route("GET /tournaments/<tournament>", query=MomentQuery, reply=TournamentSchema)
def get_tournament(context: RequestContext, tournament: str, query: AsOf) -> TournamentView:
    """Read a tournament"""
    return queries.get_tournament(context, tournament, query.at)


@route("PATCH /tournaments/<tournament>", body=TournamentChangeSchema, reply=TournamentSchema)
def amend_tournament(
    context: RequestContext, tournament: str, body: TournamentChange
) -> TournamentView:
    """Change what is not yet drawn or played (organiser)"""
    return setup.amend_tournament(context, tournament, body)


@route("POST /tournaments/<tournament>/plan", body=PlanQuerySchema, reply=PlanSchema)
def plan_tournament(context: RequestContext, tournament: str, body: PlanQuery) -> PlanView:
    """Count the matches and rounds that a choice of stages would take (organiser)"""
    return setup.plan_tournament(context, tournament, body)


@route(
    "POST /tournaments/<tournament>/start",
    body=DrawRequestSchema,
    read_body=hand_draw_body,
    reply=DrawnTournamentSchema,
)
def start_tournament(
    context: RequestContext, tournament: str, body: draws.DrawRequest
) -> draws.DrawnTournament:
    """Close the entry and draw the first stage, by lot or as given (organiser)"""
    return draws.start_tournament(context, tournament, body)


@route(
    "POST /tournaments/<tournament>/advance",
    body=DrawRequestSchema,
    read_body=hand_draw_body,
    reply=DrawnTournamentSchema,
)
def advance_tournament(
    context: RequestContext, tournament: str, body: draws.DrawRequest
) -> draws.DrawnTournament:
    """Draw the next round or stage, without `auto_advance` or after an undraw (organiser)"""
    return draws.advance_tournament(context, tournament, body)


@route("POST /tournaments/<tournament>/undraw", body=UndrawingSchema, reply=TournamentSchema)
def undraw_tournament(context: RequestContext, tournament: str, body: Undrawing) -> TournamentView:
    """Take back the latest draw of a round or stage (organiser)"""
    return setup.undraw_tournament(context, tournament, body)


@route("POST /tournaments/<tournament>/ties", body=TieOrderSchema, reply=TournamentSchema)
def decide_tie(context: RequestContext, tournament: str, body: TieOrder) -> TournamentView:
    """Put the pairs of a full tie in order, as after a play-off (organiser)"""
    return ties.decide_tie(context, tournament, body)


@route("GET /tournaments/<tournament>/matches", query=FixtureQuery, reply=page_of(FixtureSchema))
def list_matches(
    context: RequestContext, tournament: str, query: fixtures.FixtureFilter
) -> Listing[FixtureView]:
    """List a tournament's matches"""
    return fixtures.list_fixtures(context, tournament, query)


@route(
    "GET /tournaments/<tournament>/events", query=PageQuery, reply=page_of(TournamentEventSchema)
)
def list_tournament_events(context: RequestContext, tournament: str, query: Page) -> Listing[Json]:
    """Read a tournament's history"""
    return queries.list_tournament_events(context, tournament, query)
