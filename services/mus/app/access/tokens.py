"""Hand out a tournament's tokens, show them again and revoke them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.access.actors import Actor, Actors
from mus.app.access.organising import organise
from mus.app.core.clock import timestamp
from mus.app.core.context import RequestContext, authenticate
from mus.app.core.lookup import (
    FoundMatch,
    find_association,
    find_match,
    find_scope,
    find_tournament,
)
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.refusal import NotFound, Refusal
from mus.rules.views.texts import spelt_out
from mus.store.grants import Grant, GrantHistory, Role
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
    made_by: Actor
    made_at: str
    revoked_by: Actor | None
    """Also None if it was revoked by a release that did not note who did it."""
    revoked_at: str | None


class RevokedToken(TokenView, frozen=True):
    also_revoked: tuple[str, ...]
    """The ids of the tokens that were revoked with it."""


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
        # Asked again under the lock, or a token made while its maker is revoked would be missed.
        authenticate(context.service, context.token or "")
        _check_subject(writer.state, request)
        label = unit.optional_text(request.label)
        return unit.grant(request.role, table=request.table, pair=request.pair, label=label)

    grant_id = organise(context, tournament_id, work).result
    return _find(_handed_out(context, tournament_id), grant_id)


def list_tokens(context: RequestContext, tournament_id: str, page: Page) -> Listing[TokenView]:
    return paged(_handed_out(context, tournament_id), page, list)


def list_links(context: RequestContext, tournament_id: str) -> list[TokenView]:
    """List the tokens for a page: an organiser's is given only to its maker and those above."""
    caller = roles.require_token(context)
    is_above = caller.role in ("admin", "secretary")

    def may_see(link: TokenView) -> bool:
        return link.role != "organiser" or is_above or link.made_by.id == caller.id

    links = _handed_out(context, tournament_id)
    return [link if may_see(link) else replace(link, token=None) for link in links]


def made_with(context: RequestContext, tournament_id: str, token_id: str) -> tuple[str, ...]:
    """Give the ids of the valid tokens made with this one, or with one that it made, and so on.

    The caller's own is left out, with all that it made, so that nobody locks themselves out.
    """
    makers, made = {token_id}, []
    # Oldest first, so every token comes after its maker.
    for link in _handed_out(context, tournament_id):
        if link.made_by.id in makers and link.id != context.actor:
            makers.add(link.id)
            made.append(link)
    return tuple(link.id for link in made if not link.revoked)


def revoke_token(
    context: RequestContext, tournament_id: str, token_id: str, *, cascade: bool = False
) -> RevokedToken:
    """Revoke a token and, with `cascade`, those that were made with it."""

    def work(unit: UnitOfWork, _: TournamentWriter) -> str:
        token = _find(_handed_out(context, tournament_id), token_id)
        made = made_with(context, tournament_id, token.id) if cascade else ()
        for each in (token.id, *made):
            unit.revoke(each)
        return " ".join(made)

    # A retry of a request that release 1.0.0 answered has no result.
    also = (organise(context, tournament_id, work).result or "").split()
    token = _find(_handed_out(context, tournament_id), token_id)
    return RevokedToken(**asdict(token), also_revoked=tuple(also))


def table_token(context: RequestContext, match_id: str) -> str | None:
    """Give the token of the match's table, with which players take their own seats."""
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


def screen_token(context: RequestContext, tournament_id: str) -> str:
    """Give the token for a private tournament's screens: a viewer's that names no holder."""
    return _for_printing(
        context,
        tournament_id,
        holders=lambda _: ["viewer"],
        holder_of=lambda grant: None if grant.label else str(grant.role),
        grant=lambda unit, _: unit.grant("viewer"),
    )["viewer"]


def describe(service: Service, grant: Grant) -> TokenPurpose:
    purpose = partial(TokenPurpose, grant.id, grant.role, grant.table)
    if grant.scope is None:
        return purpose()
    read = service.text_cache.reader(grant.scope)
    if grant.role == "secretary":
        return purpose(read(find_association(service, grant.scope).now.name))
    scope = find_scope(service, grant.scope)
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


def _handed_out(context: RequestContext, tournament_id: str) -> list[TokenView]:
    """List a tournament's tokens, less those of sign-ups, and of seats, which show cards."""
    roles.require_organiser(context, tournament_id)
    service = context.service
    scope = find_tournament(service, tournament_id).stream
    actors, read = Actors(service, scope), service.text_cache.reader(scope)

    def show(history: GrantHistory) -> TokenView:
        grant, revoker = history.grant, history.revoked_by
        return TokenView(
            id=grant.id,
            role=grant.role,
            label=read(grant.label) if grant.label else None,
            table=grant.table,
            pair=grant.pair,
            revoked=grant.revoked,
            token=None if grant.revoked else service.keys.token(grant.id),
            made_by=spelt_out(actors[history.granted_by], read),
            made_at=timestamp(history.granted_at),
            revoked_by=spelt_out(actors[revoker], read) if revoker else None,
            revoked_at=timestamp(history.revoked_at) if history.revoked_at else None,
        )

    histories = service.grants.histories(scope)
    return [show(each) for each in histories if each.grant.role not in ("seat", "signup")]


def _find(tokens: Sequence[TokenView], token_id: str) -> TokenView:
    for token in tokens:
        if token.id == token_id:
            return token
    raise NotFound("token_not_found", "this tournament has no token {id}", id=token_id[:64])
