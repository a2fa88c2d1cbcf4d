"""Sign a match's receipts, and the statement that goes beside each."""

from mus.app.core.service import Service
from mus.app.core.stored_match import Milestone
from mus.audit.signing import Receipt
from mus.audit.statements import NAMELESS, Statement
from mus.tournament.state import Tournament


def receipt_at(service: Service, match_id: str, milestone: Milestone) -> Receipt:
    return service.keys.receipt(match_id, milestone.match.seq, milestone.head)


def statement_at(
    service: Service, match_id: str, milestone: Milestone, tournament: Tournament | None
) -> Statement:
    """Every view of a match carries one, so it is signed once and kept."""
    names, pairs = NAMELESS, milestone.match.pairs
    if tournament and pairs:
        names = tournament.pairs[pairs[0]].name, tournament.pairs[pairs[1]].name
    statement = service.statements.get((milestone.head, names))
    if statement is None:
        unsigned = Statement.of(receipt_at(service, match_id, milestone), milestone.match, names)
        statement = unsigned.signed_by(service.keys.signer)
        service.statements.put((milestone.head, names), statement)
    return statement
