"""What a correction or a withdrawal would do to a tournament. It is decided, but not stored."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import rehearse
from mus.app.core.ids import match_scope, tournament_scope
from mus.app.core.lookup import names_in
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.moves import apply_command
from mus.app.matches.requests import CommandRequest, ResultRequest
from mus.app.matches.results import decide_result
from mus.app.matches.writer import MatchWriter
from mus.app.tournaments.pairs import withdrawal
from mus.rules.refusal import Conflict
from mus.rules.text import Json, Reader
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views import fixture_view, standings_view

Work = Callable[[UnitOfWork, tuple[str, ...]], None]
"""Makes the change, with consent to void these matches."""


def preview_result(context: RequestContext, match_id: str, request: ResultRequest) -> Json:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        decide_result(unit, MatchWriter(unit, match_id), replace(request, void=void))

    return _preview(context, match_scope(match_id), work)


def preview_command(context: RequestContext, match_id: str, request: CommandRequest) -> Json:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        apply_command(unit, MatchWriter(unit, match_id), replace(request, void=void))

    return _preview(context, match_scope(match_id), work)


def preview_withdrawal(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        writer = TournamentWriter(unit)
        writer.decide(withdrawal(pair, body | {"void": void}, unit, writer))

    return _preview(context, tournament_scope(tournament_id), work)


def _preview(context: RequestContext, scope: str, work: Work) -> Json:
    """`void` are the matches that the real request must name, unless it keeps the draw."""
    roles.require_organiser(context, scope)
    try:
        return _effect(context, scope, work, ())
    except Conflict as conflict:
        if conflict.code != "would_void":
            raise
        return _effect(context, scope, work, tuple(cast(list[str], conflict.params["matches"])))


def _effect(context: RequestContext, scope: str, work: Work, void: tuple[str, ...]) -> Json:
    def compare(unit: UnitOfWork) -> Json:
        writer = TournamentWriter(unit)
        before = writer.state
        work(unit, void)
        return _differences(before, writer.state, names_in(context.service, before))

    return rehearse(context, scope, compare) | {"void": list(void)}


def _differences(before: Tournament, after: Tournament, read: Reader) -> Json:
    def old(fixture: Fixture) -> Json:
        return fixture_view(before, before.fixtures[fixture.id], read)

    def new(fixture: Fixture) -> Json:
        return fixture_view(after, fixture, read)

    touched = [
        f for f in after.fixtures.values() if f.id in before.fixtures and _differs(f, before)
    ]
    return {
        "changed": [{"was": old(f), "becomes": new(f)} for f in touched if f.status != "void"],
        "voided": [old(f) for f in touched if f.status == "void"],
        "drawn": [new(f) for f in after.fixtures.values() if f.id not in before.fixtures],
        "places": list(_moves(_places(before, read), _places(after, read))),
    }


def _differs(fixture: Fixture, before: Tournament) -> bool:
    def gist(each: Fixture) -> object:
        return each.status == "void", each.outcome or each.provisional

    return gist(fixture) != gist(before.fixtures[fixture.id])


def _places(tournament: Tournament, read: Reader) -> dict[tuple[int | None, str], Json]:
    """By stage and pair; the final ranking has no stage. A bracket's table is left out."""
    standings = standings_view(tournament, read)
    return {(None, row["pair"]): row for row in standings["final"]} | {
        (stage["stage"], row["pair"]): row
        for stage in standings["stages"]
        for group in stage["groups"]
        for row in group["rows"]
        if row["decided_by"] != "round_of_exit"
    }


def _moves(
    before: dict[tuple[int | None, str], Json], after: dict[tuple[int | None, str], Json]
) -> Iterator[Json]:
    for key, row in after.items():
        if key in before and (was := before[key]["rank"]) != row["rank"]:
            yield {"stage": key[0], "name": row["name"], "was": was, "becomes": row["rank"]}
