"""The tokens on printed cards and slips: the same ones each time, made where there is none."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change
from mus.app.drafting import TournamentDraft, organise
from mus.app.finding import find_tournament
from mus.tournament.state import Tournament

Holder = TypeVar("Holder", int, str)


def table_tokens(call: Call, tournament_id: str) -> dict[int, str]:
    return _tokens(call, tournament_id, "table", lambda state: range(1, state.tables + 1))


def pair_tokens(call: Call, tournament_id: str) -> dict[str, str]:
    def present(state: Tournament) -> list[str]:
        return [pair.id for pair in state.pairs.values() if not pair.withdrawn]

    return _tokens(call, tournament_id, "pair", present)


def _tokens(
    call: Call,
    scope: str,
    role: Literal["table", "pair"],
    holders_in: Callable[[Tournament], Iterable[Holder]],
) -> dict[Holder, str]:
    access.require_organiser(call, scope)
    service = call.service
    holders: list[Holder] = list(holders_in(find_tournament(service, scope).now))

    def existing() -> dict[Holder, str]:
        oldest_last = reversed(service.grants.of_scope(scope))
        return {getattr(g, role): g.id for g in oldest_last if g.role == role and not g.revoked}

    def make_missing(change: Change, _: TournamentDraft) -> None:
        for holder in sorted(set(holders) - existing().keys()):
            change.grant(role, **{str(role): holder})

    if set(holders) - existing().keys():
        organise(call, scope, make_missing)
    grants = existing()
    return {holder: service.keys.token(grants[holder]) for holder in holders}
