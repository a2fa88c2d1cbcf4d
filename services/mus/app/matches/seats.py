"""The four seats of a dealt match."""

from hashlib import sha256

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import match_scope
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.core.writers import MatchWriter
from mus.app.matches.queries import committed_match
from mus.rules.commands import ClaimSeat, ReopenSeat
from mus.rules.refusal import Forbidden
from mus.rules.text import Json


def claim_seat(context: RequestContext, match_id: str, seat: int, entropy: str = "") -> Json:
    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id, lock=False)
        found = writer.found
        side = roles.side_of(context.grant, found.fixture)
        if side is None:
            roles.require_scorer(context, found.scope, found.fixture)
        elif side != seat % 2:
            raise Forbidden("not_your_seat", "seat {seat} is the other pair's", seat=seat)
        writer.decide(ClaimSeat(seat, sha256(entropy.encode()).hexdigest()))
        unit.made.append(unit.grant("seat", match=match_id, seat=seat))

    committed = perform(context, match_scope(match_id), work)
    return {"seat": seat, "token": context.service.keys.token(committed.made[0])}


def reopen_seat(context: RequestContext, match_id: str, seat: int) -> Json:
    """For a dead phone. It is a public event, since the next to claim the seat sees its cards."""

    def work(unit: UnitOfWork) -> None:
        writer = MatchWriter(unit, match_id, lock=True)
        roles.require_organiser(context, unit.scope)
        writer.decide(ReopenSeat(seat))
        for grant in context.service.grants.of_scope(unit.scope):
            if roles.seat_of(grant, match_id) == seat:
                context.service.grants.revoke(grant.id)

    return committed_match(context, perform(context, match_scope(match_id), work), match_id)
