from mus.api.routing import Routes, page_from
from mus.app import fixtures, tournaments
from mus.app.call import Call
from mus.rules.text import Json
from mus.schemas.common import page_of
from mus.schemas.created import CreatedTournamentSchema
from mus.schemas.queries import FixtureQuery, MomentQuery, PageQuery
from mus.schemas.tournament import NewTournamentSchema, PlanQuerySchema, TournamentChangeSchema
from mus.schemas.tournament_replies import (
    FixtureSchema,
    PlanSchema,
    TournamentEventSchema,
    TournamentSchema,
)

route = Routes("tournaments", "Setting a tournament up and running it")


@route("POST /tournaments", body=NewTournamentSchema, reply=CreatedTournamentSchema, status=201)
def create_tournament(call: Call, body: Json) -> Json:
    """Create a tournament (admin)"""
    return tournaments.create_tournament(call, body)


@route("GET /tournaments", query=PageQuery, reply=page_of(TournamentSchema))
def list_tournaments(call: Call, query: Json) -> Json:
    """List tournaments, newest first"""
    return tournaments.list_tournaments(call, page_from(query))


@route("GET /tournaments/<tournament>", query=MomentQuery, reply=TournamentSchema)
def get_tournament(call: Call, tournament: str, query: Json) -> Json:
    """Read a tournament"""
    return tournaments.get_tournament(call, tournament, query.get("at"))


@route("PATCH /tournaments/<tournament>", body=TournamentChangeSchema, reply=TournamentSchema)
def amend_tournament(call: Call, tournament: str, body: Json) -> Json:
    """Change what is not yet drawn or played (organiser)"""
    return tournaments.amend_tournament(call, tournament, body)


@route("POST /tournaments/<tournament>/plan", body=PlanQuerySchema, reply=PlanSchema)
def plan_tournament(call: Call, tournament: str, body: Json) -> Json:
    """Count the matches and rounds that a choice of stages would take (organiser)"""
    return tournaments.plan_tournament(call, tournament, body)


@route("POST /tournaments/<tournament>/start", reply=TournamentSchema)
def start_tournament(call: Call, tournament: str) -> Json:
    """Close the entry and draw the first stage (organiser)"""
    return tournaments.start_tournament(call, tournament)


@route("POST /tournaments/<tournament>/advance", reply=TournamentSchema)
def advance_tournament(call: Call, tournament: str) -> Json:
    """Draw the next round or stage, if `auto_advance` is off (organiser)"""
    return tournaments.advance_tournament(call, tournament)


@route("GET /tournaments/<tournament>/matches", query=FixtureQuery, reply=page_of(FixtureSchema))
def list_matches(call: Call, tournament: str, query: Json) -> Json:
    """List a tournament's matches"""
    filters = {key: query.get(key) for key in ("status", "pair", "at")}
    return fixtures.list_fixtures(call, tournament, page_from(query), **filters)


@route(
    "GET /tournaments/<tournament>/events", query=PageQuery, reply=page_of(TournamentEventSchema)
)
def list_tournament_events(call: Call, tournament: str, query: Json) -> Json:
    """Read a tournament's history"""
    return tournaments.list_tournament_events(call, tournament, page_from(query))
