"""A tournament as a whole: making it, changing it, starting it and reading it."""

import secrets
from typing import Any

import msgspec

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, perform
from mus.app.core.ids import TOURNAMENT_PREFIX, new_id, tournament_scope
from mus.app.core.lookup import find_tournament
from mus.app.core.repository import Snapshot
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.runner import project_pending, settle_finished
from mus.app.tournaments.queries import show_tournament
from mus.rules.text import Json
from mus.tournament.commands import Advance, Amend, Create, StartTournament
from mus.tournament.stage import Stage
from mus.tournament.views import plan_view


def create_tournament(context: RequestContext, body: Json) -> Json:
    def work(unit: UnitOfWork) -> str:
        roles.require_admin(context)
        own = {"id": unit.scope, "name": unit.text(body["name"]), "seed": secrets.token_hex(32)}
        TournamentWriter(unit, Snapshot(unit.scope)).decide(msgspec.convert(body | own, Create))
        return unit.grant("organiser")

    committed = perform(context, new_id(TOURNAMENT_PREFIX), work)
    return _show_committed(context, committed) | {
        "organiser_token": context.service.keys.token(committed.result)
    }


def amend_tournament(context: RequestContext, tournament_id: str, body: Json) -> Json:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(msgspec.convert(body | {"name": unit.optional_text(body.get("name"))}, Amend))

    committed = organise(context, tournament_id, work)
    if "private" in body:
        # Read models say who may read them, and that cannot wait for a worker.
        project_pending(context.service, tournament_id)
    return _show_committed(context, committed)


def start_tournament(context: RequestContext, tournament_id: str) -> Json:
    committed = organise(context, tournament_id, lambda _, writer: writer.decide(StartTournament()))
    return _show_committed(context, committed)


def advance_tournament(context: RequestContext, tournament_id: str) -> Json:
    def work(_: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(Advance())

    # The last result of the round may have been entered a moment ago.
    roles.require_organiser(context, tournament_id)
    settle_finished(context.service, tournament_scope(tournament_id))
    return _show_committed(context, organise(context, tournament_id, work))


def plan_tournament(context: RequestContext, tournament_id: str, body: Json) -> Json:
    """The matches and rounds that a choice of stages would take. Nothing is stored."""
    roles.require_organiser(context, tournament_id)
    tournament = find_tournament(context.service, tournament_id).now
    given = body.get("stages")
    stages = msgspec.convert(given, tuple[Stage, ...]) if given else tournament.stages
    return plan_view(stages, body.get("pairs", tournament.pair_count))


def _show_committed(context: RequestContext, committed: CommitResult[Any]) -> Json:
    return show_tournament(context.service, committed.tournament)
