"""Who may do what. Every use case asks here before it reads or writes."""

from typing import NoReturn

from mus.app.core.context import RequestContext
from mus.rules.refusal import Forbidden, Unauthenticated
from mus.store.grants import Grant
from mus.tournament.fixture import Fixture


def organises(grant: Grant | None, scope: str) -> bool:
    if grant is None:
        return False
    own = grant.role == "organiser" and grant.scope == scope
    return own or grant.role == "admin" or scope in grant.tournaments


def administers(grant: Grant | None, association: str) -> bool:
    """Whether the caller is this association's secretary, or the admin."""
    if grant is None:
        return False
    return grant.role == "admin" or (grant.role == "secretary" and grant.scope == association)


def scores(grant: Grant | None, scope: str, fixture: Fixture | None) -> bool:
    """Whether the caller keeps the score of this match. A friendly has no fixture."""
    if grant and grant.role == "table" and grant.scope == scope:
        return fixture is None or fixture.table == grant.table
    return organises(grant, scope)


def is_scorer(grant: Grant | None, scope: str) -> bool:
    return grant is not None and grant.role == "scorer" and grant.scope == scope


def enters_results(grant: Grant | None, scope: str) -> bool:
    """Whether the caller may enter the result of any match of the tournament."""
    return is_scorer(grant, scope) or organises(grant, scope)


def side_of(grant: Grant | None, fixture: Fixture | None) -> int | None:
    """The side on which the caller's pair plays this match."""
    if grant and grant.role == "pair" and fixture and grant.pair in fixture.pairs:
        return fixture.pairs.index(grant.pair)
    return None


def seat_of(grant: Grant | None, match: str) -> int | None:
    return grant.seat if grant and grant.role == "seat" and grant.match == match else None


def may_read(grant: Grant | None, scope: str, *, private: bool) -> bool:
    """A sign-up's token opens nothing private, since any stranger may have got one."""
    if not private or grant is None:
        return not private
    return grant.covers(scope) and grant.role != "signup"


def require_reader(context: RequestContext, scope: str, *, private: bool) -> None:
    if not may_read(context.grant, scope, private=private):
        refuse(context, Forbidden("private", "this tournament is private: ask for a link"))


def require_admin(context: RequestContext) -> None:
    if context.grant is None or context.grant.role != "admin":
        refuse(context, Forbidden("admin_only", "only the server's admin may do this"))


def require_secretary(context: RequestContext, association: str) -> None:
    if not administers(context.grant, association):
        refuse(context, Forbidden("secretary_only", "only the association's secretary may do this"))


def require_creator(context: RequestContext) -> str | None:
    """Refuse a caller who may not create tournaments. Give a secretary's association."""
    if context.grant and context.grant.role == "secretary":
        return context.grant.scope
    require_admin(context)
    return None


def require_organiser(context: RequestContext, scope: str) -> None:
    if not organises(context.grant, scope):
        refuse(context, Forbidden("organiser_only", "only the organiser may do this"))


def require_scorer(context: RequestContext, scope: str, fixture: Fixture | None) -> None:
    if not scores(context.grant, scope, fixture):
        refuse(
            context, Forbidden("table_only", "only this match's table or the organiser may do this")
        )


def require_results_desk(context: RequestContext, scope: str) -> None:
    if not enters_results(context.grant, scope):
        refuse(context, Forbidden("scorer_only", "only a scorer or the organiser may do this"))


def check_token(context: RequestContext) -> None:
    """Refuse a token that is not valid, where none is needed."""
    _ = context.grant


def require_token(context: RequestContext) -> Grant:
    if context.grant is None:
        raise Unauthenticated("token_needed", "this needs a token")
    return context.grant


def refuse(context: RequestContext, refusal: Forbidden) -> NoReturn:
    require_token(context)
    raise refusal
