"""What a correction or a withdrawal would do to a tournament. It is decided, but not stored."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope, tournament_scope
from mus.app.core.lookup import find_tournament, names_in
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter, TournamentWriter
from mus.app.matches.moves import apply_command
from mus.app.matches.results import decide_result
from mus.app.tournaments.pairs import withdrawal
from mus.rules.refusal import Conflict
from mus.rules.text import Json, Reader
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views import fixture_view, standings_view

Work = Callable[[UnitOfWork, Json], None]


def preview_result(context: RequestContext, match_id: str, body: Json) -> Json:
    def work(unit: UnitOfWork, body: Json) -> None:
        decide_result(context, match_id, body, unit)

    return _preview(context, match_scope(match_id), work, body)


def preview_command(context: RequestContext, match_id: str, command: Json) -> Json:
    def work(unit: UnitOfWork, command: Json) -> None:
        apply_command(unit, MatchWriter(unit, match_id, lock=False), command)

    return _preview(context, match_scope(match_id), work, command)


def preview_withdrawal(context: RequestContext, tournament_id: str, pair: str, body: Json) -> Json:
    def work(unit: UnitOfWork, body: Json) -> None:
        writer = TournamentWriter(unit, find_tournament(context.service, tournament_id))
        writer.decide(withdrawal(pair, body, unit, writer))

    return _preview(context, tournament_scope(tournament_id), work, body)


def _preview(context: RequestContext, scope: str, work: Work, body: Json) -> Json:
    """`void` are the matches that the real request must name, unless it keeps the draw."""
    roles.require_organiser(context, scope)
    context = replace(context, idempotency_key=None)
    try:
        return _rehearse(context, scope, work, body) | {"void": []}
    except Conflict as conflict:
        if conflict.code != "would_void":
            raise
        consent = {"void": conflict.params["matches"]}
        return _rehearse(context, scope, work, body | consent) | consent


def _rehearse(context: RequestContext, scope: str, work: Work, body: Json) -> Json:
    before: Tournament

    def dry(unit: UnitOfWork) -> None:
        nonlocal before
        unit.dry_run = True
        unit.lock()
        before = find_tournament(context.service, scope).now
        work(unit, body)

    after = perform(context, scope, dry).tournament
    return _differences(before, after, names_in(context.service, before))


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
