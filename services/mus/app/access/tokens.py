"""Hand out a tournament's tokens, show them again and revoke them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.lookup import (
    FoundMatch,
    find_match,
    find_scope,
    find_tournament,
)
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.refusal import NotFound, Refusal
from mus.store.grants import Grant, Role
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name

Holder = TypeVar("Holder", int, str)


class NewToken(Struct, frozen=True):
    role: Role
    label: str | None = None
    table: int | None = None
    pair: str | None = None


class TokenView(Struct, frozen=True):
    id: str
    role: Role
    label: str | None
    table: int | None
    pair: str | None
    revoked: bool
    token: str | None


class TokenPurpose(Struct, frozen=True):
    """What a token is for, in words that its holder knows."""

    id: str
    role: Role
    table: int | None
    where: str | None = None
    """The tournament's name, or a friendly's players."""
    pair: str | None = None


def create_token(context: RequestContext, tournament_id: str, request: NewToken) -> TokenView:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> str:
        _check_subject(writer.state, request)
        label = unit.optional_text(request.label)
        return unit.grant(request.role, table=request.table, pair=request.pair, label=label)

    grant_id = organise(context, tournament_id, work).result
    return _show(context.service, _find(context.service, tournament_id, grant_id))


def list_tokens(context: RequestContext, tournament_id: str, page: Page) -> Listing[TokenView]:
    roles.require_organiser(context, tournament_id)
    service = context.service
    grants = _handed_out(service, find_tournament(service, tournament_id).stream)
    return paged(grants, page, lambda some: [_show(service, grant) for grant in some])


def revoke_token(context: RequestContext, tournament_id: str, token_id: str) -> TokenView:
    service = context.service

    def work(_: UnitOfWork, __: TournamentWriter) -> None:
        service.grants.revoke(_find(service, tournament_id, token_id).id)

    organise(context, tournament_id, work)
    return _show(service, _find(service, tournament_id, token_id))


def table_token(context: RequestContext, match_id: str) -> str | None:
    """Give a scorer the token of the match's table, with which players take their own seats."""
    found = find_match(context.service, match_id)
    roles.require_scorer(context, found.scope, found.fixture)
    own = [context.grant] if context.grant and context.grant.role == "table" else []
    for grant in own or context.service.grants.of_scope(found.scope):
        fits = grant.role == "table" and roles.scores(grant, found.scope, found.fixture)
        if fits and not grant.revoked:
            return context.service.keys.token(grant.id)
    return None


def table_tokens(context: RequestContext, tournament_id: str) -> dict[int, str]:
    """Give each table's token for its printed card, making those that are missing."""
    return _for_printing(
        context,
        tournament_id,
        holders=lambda tournament: range(1, tournament.tables + 1),
        holder_of=lambda grant: grant.table,
        grant=lambda unit, table: unit.grant("table", table=table),
    )


def pair_tokens(context: RequestContext, tournament_id: str) -> dict[str, str]:
    """Give each pair's token for its printed slip, making those that are missing."""
    return _for_printing(
        context,
        tournament_id,
        holders=lambda tournament: [p.id for p in tournament.pairs.values() if not p.withdrawn],
        holder_of=lambda grant: grant.pair,
        grant=lambda unit, pair: unit.grant("pair", pair=pair),
    )


def describe(service: Service, grant: Grant) -> TokenPurpose:
    purpose = partial(TokenPurpose, grant.id, grant.role, grant.table)
    if grant.scope is None:
        return purpose()
    scope = find_scope(service, grant.scope)
    read = service.text_cache.reader(grant.scope)
    if isinstance(scope, FoundMatch):
        return purpose(", ".join(read(player.name) for player in scope.match.players))
    pair = pair_name(scope.pair(grant.pair), read) if grant.pair else None
    return purpose(read(scope.name), pair)


def _for_printing(
    context: RequestContext,
    scope: str,
    holders: Callable[[Tournament], Sequence[Holder]],
    holder_of: Callable[[Grant], Holder | None],
    grant: Callable[[UnitOfWork, Holder], str],
) -> dict[Holder, str]:
    """Give each holder's oldest token that is valid, so that printing again gives the same."""
    roles.require_organiser(context, scope)
    service = context.service
    wanted = holders(find_tournament(service, scope).now)

    def existing() -> dict[Holder | None, str]:
        oldest_last = reversed(service.grants.of_scope(scope))
        return {holder_of(each): each.id for each in oldest_last if not each.revoked}

    def make_missing(unit: UnitOfWork, _: TournamentWriter) -> None:
        for holder in sorted(set(wanted).difference(existing())):
            grant(unit, holder)

    if set(wanted).difference(existing()):
        organise(context, scope, make_missing)
    grants = existing()
    return {holder: service.keys.token(grants[holder]) for holder in wanted}


def _check_subject(tournament: Tournament, request: NewToken) -> None:
    for key, subject in (("table", request.table), ("pair", request.pair)):
        if (subject is not None) != (request.role == key):
            raise Refusal("invalid", "give `{key}` for the role {key}, and only then", key=key)
    if request.pair is not None:
        tournament.pair(request.pair)
    if request.table is not None:
        tournament.require_table(request.table)


def _handed_out(service: Service, scope: str) -> list[Grant]:
    """The scope's grants, less those of seats: such a token would show that seat's cards."""
    return [grant for grant in service.grants.of_scope(scope) if grant.role != "seat"]


def _find(service: Service, scope: str, token_id: str) -> Grant:
    for grant in _handed_out(service, scope):
        if grant.id == token_id:
            return grant
    raise NotFound("token_not_found", "this tournament has no token {id}", id=token_id[:64])


def _show(service: Service, grant: Grant) -> TokenView:
    label = grant.scope and grant.label and service.text_cache.reader(grant.scope)(grant.label)
    token = None if grant.revoked else service.keys.token(grant.id)
    return TokenView(grant.id, grant.role, label, grant.table, grant.pair, grant.revoked, token)
