"""A tournament's tokens: handing them out, showing them again and taking them back."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.ids import is_tournament
from mus.app.core.lookup import find_match, find_tournament, names_at, names_in
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import TournamentWriter
from mus.rules.refusal import NotFound, Refusal
from mus.rules.text import Json
from mus.store.grants import Grant
from mus.tournament.state import Tournament
from mus.tournament.views import pair_view

Holder = TypeVar("Holder", int, str)


def create_token(context: RequestContext, tournament_id: str, body: Json) -> Json:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> None:
        subject = _subject(writer.state, body) | unit.texts(body, "label")
        unit.made.append(unit.grant(body["role"], **subject))

    committed = organise(context, tournament_id, work)
    grant = _find(context.service, tournament_id, committed.made[0])
    return _show(context.service, committed.tournament, grant)


def list_tokens(context: RequestContext, tournament_id: str, page: Page) -> Listing[Json]:
    roles.require_organiser(context, tournament_id)
    service, tournament = context.service, find_tournament(context.service, tournament_id).now
    grants = _handed_out(service, tournament_id)
    return paged(grants, page, lambda some: [_show(service, tournament, grant) for grant in some])


def revoke_token(context: RequestContext, tournament_id: str, token_id: str) -> Json:
    service = context.service

    def work(_: UnitOfWork, __: TournamentWriter) -> None:
        service.grants.revoke(_find(service, tournament_id, token_id).id)

    committed = organise(context, tournament_id, work)
    return _show(service, committed.tournament, _find(service, tournament_id, token_id))


def _subject(tournament: Tournament, body: Json) -> Json:
    role = body["role"]
    for key in ("table", "pair"):
        if (key in body) != (role == key):
            raise Refusal("invalid", "give `{key}` for the role {key}, and only then", key=key)
    if role == "pair":
        return {"pair": tournament.pair(body["pair"]).id}
    if role == "table":
        tournament.require_table(body["table"])
    return {"table": body.get("table")}


def _handed_out(service: Service, scope: str) -> list[Grant]:
    """Never a seat's: its token would show the organiser that seat's cards."""
    return [grant for grant in service.grants.of_scope(scope) if grant.role != "seat"]


def _find(service: Service, scope: str, token_id: str) -> Grant:
    for grant in _handed_out(service, scope):
        if grant.id == token_id:
            return grant
    raise NotFound("token_not_found", "this tournament has no token {id}", id=token_id[:64])


def _show(service: Service, tournament: Tournament, grant: Grant) -> Json:
    return {
        "id": grant.id,
        "role": grant.role,
        "label": names_in(service, tournament)(grant.label) if grant.label else None,
        "table": grant.table,
        "pair": grant.pair,
        "revoked": grant.revoked,
        "token": None if grant.revoked else service.keys.token(grant.id),
    }


def table_token(context: RequestContext, match_id: str) -> str | None:
    """For whoever keeps the score to pass on: with it the players take their own seats."""
    found = find_match(context.service, match_id)
    roles.require_scorer(context, found.scope, found.fixture)
    own = [context.grant] if context.grant and context.grant.role == "table" else []
    for grant in own or context.service.grants.of_scope(found.scope):
        fits = grant.role == "table" and roles.scores(grant, found.scope, found.fixture)
        if fits and not grant.revoked:
            return context.service.keys.token(grant.id)
    return None


def describe(service: Service, grant: Grant) -> Json:
    facts: Json = {"id": grant.id, "role": grant.role, "table": grant.table}
    if grant.scope is None:
        return facts | {"where": None, "pair": None}
    if not is_tournament(grant.scope):
        found = find_match(service, grant.scope)
        read = names_at(service, found)
        players = ", ".join(read(player.name) for player in found.match.players)
        return facts | {"where": players, "pair": None}
    tournament = find_tournament(service, grant.scope).now
    read = names_in(service, tournament)
    pair = pair_view(tournament, grant.pair, read)["name"] if grant.pair else None
    return facts | {"where": read(tournament.name), "pair": pair}


def table_tokens(context: RequestContext, tournament_id: str) -> dict[int, str]:
    return _tokens(context, tournament_id, "table", lambda state: range(1, state.tables + 1))


def pair_tokens(context: RequestContext, tournament_id: str) -> dict[str, str]:
    def present(state: Tournament) -> list[str]:
        return [pair.id for pair in state.pairs.values() if not pair.withdrawn]

    return _tokens(context, tournament_id, "pair", present)


def _tokens(
    context: RequestContext,
    scope: str,
    role: Literal["table", "pair"],
    holders_in: Callable[[Tournament], Iterable[Holder]],
) -> dict[Holder, str]:
    roles.require_organiser(context, scope)
    service = context.service
    holders: list[Holder] = list(holders_in(find_tournament(service, scope).now))

    def existing() -> dict[Holder, str]:
        oldest_last = reversed(service.grants.of_scope(scope))
        return {getattr(g, role): g.id for g in oldest_last if g.role == role and not g.revoked}

    def make_missing(unit: UnitOfWork, _: TournamentWriter) -> None:
        for holder in sorted(set(holders) - existing().keys()):
            unit.grant(role, **{str(role): holder})

    if set(holders) - existing().keys():
        organise(context, scope, make_missing)
    grants = existing()
    return {holder: service.keys.token(grants[holder]) for holder in holders}
