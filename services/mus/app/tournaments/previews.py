"""Show what a correction, withdrawal or taking back would do. It is decided, but not stored."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import rehearse
from mus.app.core.ids import match_scope, tournament_scope
from mus.app.core.lookup import names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.corrections import Correction
from mus.app.matches.moves import apply_command
from mus.app.matches.reopening import reopen
from mus.app.matches.requests import CommandRequest, ResultRequest
from mus.app.matches.results import decide_result
from mus.app.matches.writer import MatchWriter
from mus.app.tournaments.pairs import reinstate, remove, withdraw_command
from mus.app.tournaments.requests import (
    Reinstatement,
    Undrawing,
    Withdrawal,
)
from mus.rules.refusal import Conflict
from mus.rules.text import Reader
from mus.tournament.commands import Undraw
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament
from mus.tournament.views import fixture_view, standings_view
from mus.tournament.views.fixtures import FixtureView
from mus.tournament.views.standings import RankedPair, StandingsRow

Work = Callable[[UnitOfWork, tuple[str, ...]], None]
"""Makes the change, with consent to void these matches."""

Places = dict[tuple[int | None, str], RankedPair | StandingsRow]
"""By stage and pair. The final ranking has no stage."""


class ResultChange(Struct, frozen=True):
    was: FixtureView
    becomes: FixtureView


class PlaceChange(Struct, frozen=True):
    stage: int | None
    """None for the final ranking."""

    name: str
    was: int
    becomes: int


class Effect(Struct, frozen=True):
    changed: list[ResultChange]
    voided: list[FixtureView]
    drawn: list[FixtureView]
    places: list[PlaceChange]
    undraws: bool
    """Whether it takes back a draw, which is counted in public."""

    latest_draw: str
    """The mark of the draw that was the latest when this was worked out."""

    void: tuple[str, ...] = ()
    """The matches that the real request must name, unless it keeps the draw."""


def preview_result(context: RequestContext, match_id: str, request: ResultRequest) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        decide_result(unit, MatchWriter(unit, match_id), replace(request, void=void))

    return preview(context, match_scope(match_id), work)


def preview_command(context: RequestContext, match_id: str, request: CommandRequest) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        apply_command(unit, MatchWriter(unit, match_id), replace(request, void=void))

    return preview(context, match_scope(match_id), work)


def preview_withdrawal(
    context: RequestContext, tournament_id: str, pair: str, withdrawal: Withdrawal
) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        TournamentWriter(unit).decide(withdraw_command(unit, pair, replace(withdrawal, void=void)))

    return preview(context, tournament_scope(tournament_id), work)


def preview_reopening(context: RequestContext, match_id: str, request: Correction) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        reopen(unit, match_id, replace(request, void=void))

    return preview(context, match_scope(match_id), work)


def preview_undraw(context: RequestContext, tournament_id: str, request: Undrawing) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        TournamentWriter(unit).decide(Undraw(unit.text(request.reason), void))

    return preview(context, tournament_scope(tournament_id), work)


def preview_reinstatement(
    context: RequestContext, tournament_id: str, pair: str, request: Reinstatement
) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        reinstate(pair, replace(request, void=void), unit, TournamentWriter(unit))

    return preview(context, tournament_scope(tournament_id), work)


def preview_removal(context: RequestContext, tournament_id: str, pair: str) -> Effect:
    def work(unit: UnitOfWork, _: tuple[str, ...]) -> None:
        remove(pair, unit, TournamentWriter(unit))

    return preview(context, tournament_scope(tournament_id), work)


def preview(context: RequestContext, scope: str, work: Work) -> Effect:
    """Rehearse the change; and if it would void matches, again with consent to that."""
    roles.require_organiser(context, scope)
    void: tuple[str, ...] = ()
    while True:
        try:
            return _effect(context, scope, work, void)
        except Conflict as conflict:
            named = cast(list[str], conflict.params.get("matches", []))
            if conflict.code != "would_void" or {*named} <= {*void}:
                raise
            void = tuple(dict.fromkeys([*void, *named]))


def _effect(context: RequestContext, scope: str, work: Work, void: tuple[str, ...]) -> Effect:
    def compare(unit: UnitOfWork) -> Effect:
        writer = TournamentWriter(unit)
        before = writer.state
        work(unit, void)
        return _differences(before, writer.state, names_in(context.service, before))

    return replace(rehearse(context, scope, compare), void=void)


def _differences(before: Tournament, after: Tournament, read: Reader) -> Effect:
    def old(fixture: Fixture) -> FixtureView:
        return fixture_view(before, before.fixtures[fixture.id], read)

    def new(fixture: Fixture) -> FixtureView:
        return fixture_view(after, fixture, read)

    touched = [
        f for f in after.fixtures.values() if f.id in before.fixtures and _differs(f, before)
    ]
    return Effect(
        changed=[ResultChange(old(f), new(f)) for f in touched if f.status != "void"],
        voided=[old(f) for f in touched if f.status == "void"],
        drawn=[new(f) for f in after.fixtures.values() if f.id not in before.fixtures],
        places=list(_moves(_places(before, read), _places(after, read))),
        undraws=after.redraws > before.redraws,
        latest_draw=before.latest_draw,
    )


def _differs(fixture: Fixture, before: Tournament) -> bool:
    def gist(each: Fixture) -> object:
        return each.status == "void", each.outcome or each.provisional

    return gist(fixture) != gist(before.fixtures[fixture.id])


def _places(tournament: Tournament, read: Reader) -> Places:
    """Every pair's place in the final ranking, and in each table that is not a bracket's.

    A group without a result has no places, only an order by lot.
    """
    standings = standings_view(tournament, read)
    final: Places = {(None, row.pair): row for row in standings.final}
    return final | {
        (stage.stage, row.pair): row
        for stage in standings.stages
        for group in stage.groups
        for row in group.rows
        if row.place and row.decided_by != "round_of_exit"
    }


def _moves(before: Places, after: Places) -> Iterator[PlaceChange]:
    for key, row in after.items():
        if key in before and (was := before[key].rank) != row.rank:
            yield PlaceChange(key[0], row.name, was, row.rank)
