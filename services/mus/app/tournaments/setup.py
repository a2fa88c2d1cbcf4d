"""Create, amend and plan a tournament, or take a draw back."""

import secrets
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.handler import CommitResult, perform
from mus.app.core.ids import TOURNAMENT_PREFIX, new_id
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.repository import Snapshot
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.projections.runner import project_pending
from mus.app.tournaments.announcements import announced
from mus.app.tournaments.clubs import merge_clubs
from mus.app.tournaments.entries import enter_with_grants
from mus.app.tournaments.holding import set_holding
from mus.app.tournaments.queries import show_tournament
from mus.app.tournaments.requests import (
    NewPair,
    NewTournament,
    PlanQuery,
    TournamentChange,
    Undrawing,
)
from mus.app.tournaments.signups.keeping import store_places
from mus.app.tournaments.signups.terms import changed_terms
from mus.rules.refusal import Conflict
from mus.rules.text import TextRef
from mus.tournament.announcement import NO_ANNOUNCEMENT
from mus.tournament.commands import Amend, Create, Undraw
from mus.tournament.signup import NO_SIGNUP
from mus.tournament.stage import Stage
from mus.tournament.views import plan_view
from mus.tournament.views.overview import TournamentView
from mus.tournament.views.plan import PlanView


class CreatedTournament(TournamentView, frozen=True):
    organiser_token: str


def create_tournament(
    context: RequestContext, new: NewTournament, pairs: Sequence[NewPair] = ()
) -> CreatedTournament:
    def work(unit: UnitOfWork) -> str:
        own = roles.require_creator(context)
        create = Create(
            id=unit.scope,
            name=unit.text(new.name),
            seed=secrets.token_hex(32),
            stages=_with_texts(unit, new.stages, {}),
            rules=new.rules,
            tables=new.tables,
            draw=new.draw,
            auto_advance=new.auto_advance,
            private=new.private,
            reporting=new.reporting,
            timezone=new.timezone,
            signup=changed_terms(NO_SIGNUP, new.signup),
            announcement=announced(unit, NO_ANNOUNCEMENT, new, new.timezone),
        )
        writer = TournamentWriter(unit, Snapshot(unit.scope))
        writer.decide(create)
        set_holding(unit, new.association or own or UNSET, new.season or UNSET, new.weight)
        if pairs:
            enter_with_grants(unit, writer, pairs)
        return unit.grant("organiser")

    committed = perform(context, new_id(TOURNAMENT_PREFIX), work)
    token = context.service.keys.token(committed.result)
    return CreatedTournament(**asdict(_show_committed(context, committed)), organiser_token=token)


def amend_tournament(
    context: RequestContext, tournament_id: str, change: TournamentChange
) -> TournamentView:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        read = names_in(context.service, writer.state)
        known = {read(stage.name): stage.name for stage in writer.state.stages if stage.name}
        terms = change.signup
        zone = writer.state.timezone if change.timezone is None else change.timezone
        amend = Amend(
            name=unit.optional_text(change.name),
            stages=change.stages and _with_texts(unit, change.stages, known),
            rules=change.rules,
            tables=change.tables,
            draw=change.draw,
            auto_advance=change.auto_advance,
            private=change.private,
            archived=change.archived,
            reporting=change.reporting,
            timezone=change.timezone,
            signup=None if terms is UNSET else changed_terms(writer.state.signup, terms),
            announcement=announced(unit, writer.state.announcement, change, zone),
        )
        writer.decide(amend)
        if amend.signup:
            store_places(unit.service, writer.state)
        set_holding(unit, change.association, change.season, change.weight)
        if any(stage.keep_clubs_apart for stage in change.stages or ()):
            merge_clubs(unit, writer)

    committed = organise(context, tournament_id, work)
    if change.private is not None:
        # Read models say who may read them, and that cannot wait for a worker.
        project_pending(context.service, tournament_id)
    return _show_committed(context, committed)


def undraw_tournament(
    context: RequestContext, tournament_id: str, request: Undrawing, *, shown: str | None = None
) -> TournamentView:
    """Take back the latest draw; with `shown`, only if it is still the one that a preview had."""

    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        if shown not in (None, writer.state.latest_draw):
            raise Conflict("drawn_since", "the draw has changed since it was shown")
        writer.decide(Undraw(unit.text(request.reason), request.void))

    return _show_committed(context, organise(context, tournament_id, work))


def plan_tournament(context: RequestContext, tournament_id: str, query: PlanQuery) -> PlanView:
    """Count the matches and rounds that a choice of stages would take. Nothing is stored."""
    roles.require_organiser(context, tournament_id)
    tournament = find_tournament(context.service, tournament_id).now
    stages, pairs = query.stages or tournament.stages, query.pairs or tournament.pair_count
    tables = tournament.tables if query.tables is None else query.tables
    return plan_view(stages, pairs, tournament.rules, tables)


def _with_texts(
    unit: UnitOfWork, stages: tuple[Stage, ...], known: dict[str, TextRef]
) -> tuple[Stage, ...]:
    """Store the stages' names as texts. One that is `known` stays, so it is no change."""
    return tuple(
        replace(stage, name=known.get(stage.name) or unit.text(stage.name)) if stage.name else stage
        for stage in stages
    )


def _show_committed(context: RequestContext, committed: CommitResult[Any]) -> TournamentView:
    return show_tournament(context.service, committed.tournament)
