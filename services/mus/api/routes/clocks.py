"""Routes for a round's clock, and for lateness."""

from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.matches import lateness
from mus.app.matches.queries import ServedMatch
from mus.app.tournaments import clocks
from mus.schemas.clocks import (
    AttendanceSchema,
    ClockRequestSchema,
    ClocksSchema,
    GamesDueSchema,
    LatenessAwardSchema,
)
from mus.schemas.match import MatchSchema

route = Routes("clock", "The time for a round, and what coming late costs")


@route("GET /tournaments/<tournament>/clock", reply=ClocksSchema)
def get_clocks(context: RequestContext, tournament: str) -> clocks.Clocks:
    """Read the clocks of the rounds in play, and the server's time"""
    return clocks.get_clocks(context, tournament)


@route("POST /tournaments/<tournament>/clock", body=ClockRequestSchema, reply=ClocksSchema)
def set_clock(context: RequestContext, tournament: str, body: clocks.ClockRequest) -> clocks.Clocks:
    """Start, pause, resume, extend or reset the round's clock (organiser)"""
    return clocks.set_clock(context, tournament, body)


@route("GET /matches/<match>/lateness", reply=GamesDueSchema)
def get_games_due(context: RequestContext, match: str) -> lateness.GamesDue:
    """Read how many games a pair that has not come would owe"""
    return lateness.get_games_due(context, match)


@route("POST /matches/<match>/lateness", body=LatenessAwardSchema, reply=MatchSchema)
def award_games_due(
    context: RequestContext, match: str, body: lateness.LatenessAward
) -> ServedMatch:
    """Award the games that a late pair owes (organiser)"""
    return lateness.award_games_due(context, match, body)


@route("PUT /matches/<match>/attendance", body=AttendanceSchema, reply=GamesDueSchema)
def note_attendance(
    context: RequestContext, match: str, body: lateness.Attendance
) -> lateness.GamesDue:
    """Say that both pairs are at the table, so that no games fall due (organiser)"""
    return lateness.note_attendance(context, match, body)
