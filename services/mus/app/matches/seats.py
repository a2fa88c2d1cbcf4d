"""Claim, give back and reopen the seats of a dealt match."""

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.matches.requests import SeatClaim
from mus.app.matches.writer import MatchWriter
from mus.audit.commitments import stored_entropy
from mus.rules.commands import ClaimSeat, GiveSeatBack, ReopenSeat
from mus.rules.refusal import Conflict, Forbidden
from mus.rules.state import Match


class SeatToken(Struct, frozen=True):
    seat: int
    token: str


def claim_seat(context: RequestContext, match_id: str, seat: int, claim: SeatClaim) -> SeatToken:
    """Take a free seat, and give its token.

    A retry gets the token again only until it has been used. Four players share the table's
    token, so any of them could repeat another's claim, and no event would show it.
    """

    def work(unit: UnitOfWork) -> str:
        writer = MatchWriter(unit, match_id)
        found = writer.found
        _require_may_sit(context, found, seat)
        _require_commitment(found.match, claim.commitment)
        grant = unit.grant("seat", match=match_id, seat=seat)
        writer.decide(ClaimSeat(seat, stored_entropy(claim.entropy), grant))
        return grant

    grant_id = perform(context, match_scope(match_id), work).result
    grant = context.service.grants.get(grant_id)
    if grant is None or grant.used:
        raise Conflict("seat_taken", "seat {seat} is taken", seat=seat)
    return SeatToken(seat, context.service.keys.token(grant_id))


def _require_may_sit(context: RequestContext, found: FoundMatch, seat: int) -> None:
    side = roles.side_of(context.grant, found.fixture)
    if side is None:
        roles.require_scorer(context, found.scope, found.fixture)
    elif side != seat % 2:
        raise Forbidden("not_your_seat", "seat {seat} is the other pair's", seat=seat)


def _require_commitment(match: Match, seen: str | None) -> None:
    """A match that is started again has a new secret, which could have been chosen to suit."""
    if seen and match.dealer and seen != match.dealer.commitment:
        raise Conflict("commitment_changed", "the match was started again: take your seat anew")


def free_seat(context: RequestContext, match_id: str, seat: int) -> ServedMatch:
    """Free a seat and revoke its token, by a public event.

    Its holder may give it back until the first deal. After that only the organiser can reopen it,
    because the next to claim it sees its cards.
    """

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id)
        holders = [
            grant.id
            for grant in context.service.grants.of_scope(unit.scope)
            if roles.seat_of(grant, match_id) == seat and not grant.revoked
        ]
        if context.actor in holders:
            writer.decide(GiveSeatBack(seat))
        else:
            roles.require_organiser(context, unit.scope)
            writer.decide(ReopenSeat(seat))
        for holder in holders:
            context.service.grants.revoke(holder, context.actor)

    return committed_match(context, perform(context, match_scope(match_id), work), match_id)
