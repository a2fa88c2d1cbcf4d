"""What a correction or a withdrawal would do to a tournament. It is decided, but not stored."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.drafting import MatchDraft, TournamentDraft
from mus.app.finding import find_tournament, names_in
from mus.app.ids import match_scope, tournament_scope
from mus.app.moves import apply_command
from mus.app.pairs import withdrawal
from mus.app.results import decide_result
from mus.rules.refusal import Conflict
from mus.rules.text import Json, Reader
from mus.tournament.state import Fixture, Tournament
from mus.tournament.view import fixture_view, standings_view

Work = Callable[[Change, Json], None]


def preview_result(call: Call, match_id: str, body: Json) -> Json:
    def work(change: Change, body: Json) -> None:
        decide_result(call, match_id, body, change)

    return _preview(call, match_scope(match_id), work, body)


def preview_command(call: Call, match_id: str, command: Json) -> Json:
    def work(change: Change, command: Json) -> None:
        apply_command(change, MatchDraft(change, match_id, lock=False), command)

    return _preview(call, match_scope(match_id), work, command)


def preview_withdrawal(call: Call, tournament_id: str, pair: str, body: Json) -> Json:
    def work(change: Change, body: Json) -> None:
        draft = TournamentDraft(change, find_tournament(call.service, tournament_id))
        draft.decide(withdrawal(pair, body, change, draft))

    return _preview(call, tournament_scope(tournament_id), work, body)


def _preview(call: Call, scope: str, work: Work, body: Json) -> Json:
    """`void` are the matches that the real request must name, unless it keeps the draw."""
    access.require_organiser(call, scope)
    call = replace(call, idempotency_key=None)
    try:
        return _rehearse(call, scope, work, body) | {"void": []}
    except Conflict as conflict:
        if conflict.code != "would_void":
            raise
        consent = {"void": conflict.params["matches"]}
        return _rehearse(call, scope, work, body | consent) | consent


def _rehearse(call: Call, scope: str, work: Work, body: Json) -> Json:
    before: Tournament

    def dry(change: Change) -> None:
        nonlocal before
        change.dry_run = True
        change.lock()
        before = find_tournament(call.service, scope).now
        work(change, body)

    after = perform(call, scope, dry).tournament
    return _differences(before, after, names_in(call.service, before))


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
