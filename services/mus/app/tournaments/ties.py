"""Decide a full tie, or show first what that would do."""

from msgspec.structs import replace

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.ids import tournament_scope
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.runner import settle_finished
from mus.app.tournaments.previews import Effect, preview
from mus.app.tournaments.queries import show_tournament
from mus.app.tournaments.requests import TieOrder
from mus.tournament.commands import DecideTie
from mus.tournament.views.overview import TournamentView


def decide_tie(context: RequestContext, tournament_id: str, request: TieOrder) -> TournamentView:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        writer.decide(_command(unit, request))

    # The result that made the tie may have been entered a moment ago.
    roles.require_organiser(context, tournament_id)
    settle_finished(context.service, tournament_scope(tournament_id))
    return show_tournament(context.service, organise(context, tournament_id, work).tournament)


def preview_tie(context: RequestContext, tournament_id: str, request: TieOrder) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        TournamentWriter(unit).decide(_command(unit, replace(request, void=void)))

    return preview(context, tournament_scope(tournament_id), work)


def _command(unit: UnitOfWork, request: TieOrder) -> DecideTie:
    reason = unit.text(request.reason or "")
    return DecideTie(request.stage, request.order, reason, request.void, request.keep_draw)
