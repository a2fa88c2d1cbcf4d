"""Routes for the dates of rounds and matches, and their feeds."""

from flask import Response

from mus.api.operations import TEXT
from mus.api.queries import Rehearsal
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.tournaments.calendar import feeds, placing, rounds
from mus.http.responses import download
from mus.schemas.calendar import (
    DatedStageSchema,
    PlacedMatchSchema,
    ProposalSchema,
    ScheduleSchema,
    SchedulingSchema,
    StageChoiceSchema,
)
from mus.schemas.queries import DryRunQuery

route = Routes("calendar", "The dates of rounds and matches")


@route("GET /tournaments/<tournament>/schedule", reply=ScheduleSchema)
def get_schedule(context: RequestContext, tournament: str) -> rounds.ScheduleView:
    """Read the dates of each stage's rounds"""
    return rounds.get_schedule(context, tournament)


@route(
    "POST /tournaments/<tournament>/schedule",
    body=SchedulingSchema,
    query=DryRunQuery,
    reply=DatedStageSchema,
)
def schedule_stage(
    context: RequestContext, tournament: str, body: rounds.Scheduling, query: Rehearsal
) -> rounds.DatedStage:
    """Date each round of a stage in turn, on set weekdays (organiser)"""
    return rounds.schedule_stage(context, tournament, body, dry_run=query.dry_run)


@route("POST /tournaments/<tournament>/unschedule", body=StageChoiceSchema, reply=DatedStageSchema)
def unschedule_stage(
    context: RequestContext, tournament: str, body: rounds.StageChoice
) -> rounds.DatedStage:
    """Take away the dates of a stage's rounds (organiser)"""
    return rounds.unschedule_stage(context, tournament, body)


@route("POST /matches/<match>/date", body=ProposalSchema, reply=PlacedMatchSchema)
def propose_date(
    context: RequestContext, match: str, body: placing.Proposal
) -> placing.PlacedMatch:
    """Propose a date or agree to one (pair), or set it (organiser)"""
    return placing.propose_date(context, match, body)


@route("GET /tournaments/<tournament>/calendar.ics", reply={"text/calendar": TEXT})
def get_calendar(context: RequestContext, tournament: str) -> Response:
    """Follow the dated matches in a calendar"""
    feed = feeds.tournament_feed(context, tournament)
    return download(feed, feeds.CALENDAR_TYPE, f"{tournament}.ics")


@route("GET /tournaments/<tournament>/pairs/<pair>/calendar.ics", reply={"text/calendar": TEXT})
def get_pair_calendar(context: RequestContext, tournament: str, pair: str) -> Response:
    """Follow one pair's dated matches in a calendar"""
    return download(feeds.pair_feed(context, tournament, pair), feeds.CALENDAR_TYPE, f"{pair}.ics")
