"""The four seats of a dealt match."""

from hashlib import sha256

from mus.app import access
from mus.app.call import Call
from mus.app.change import Change, perform
from mus.app.drafting import MatchDraft
from mus.app.ids import match_scope
from mus.app.matches import answer_with_match
from mus.rules.commands import ClaimSeat, ReopenSeat
from mus.rules.refusal import Forbidden
from mus.rules.text import Json


def claim_seat(call: Call, match_id: str, seat: int, entropy: str = "") -> Json:
    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=False)
        found = draft.found
        side = access.side_of(call.grant, found.fixture)
        if side is None:
            access.require_scorer(call, found.scope, found.fixture)
        elif side != seat % 2:
            raise Forbidden("not_your_seat", "seat {seat} is the other pair's", seat=seat)
        draft.decide(ClaimSeat(seat, sha256(entropy.encode()).hexdigest()))
        change.made.append(change.grant("seat", match=match_id, seat=seat))

    answer = perform(call, match_scope(match_id), work)
    return {"seat": seat, "token": call.service.keys.token(answer.made[0])}


def reopen_seat(call: Call, match_id: str, seat: int) -> Json:
    """For a dead phone. It is a public event, since the next to claim the seat sees its cards."""

    def work(change: Change) -> None:
        draft = MatchDraft(change, match_id, lock=True)
        access.require_organiser(call, change.scope)
        draft.decide(ReopenSeat(seat))
        for grant in call.service.grants.of_scope(change.scope):
            if access.seat_of(grant, match_id) == seat:
                call.service.grants.revoke(grant.id)

    return answer_with_match(call, perform(call, match_scope(match_id), work), match_id)
