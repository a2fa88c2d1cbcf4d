"""A match's payments, as the audit, the review and `mus replay` list them."""

from msgspec import Struct
from msgspec.structs import asdict

from mus.rules.outcome import Score
from mus.rules.review import LedgerEntry
from mus.rules.terms import PaidFor, Round


class LedgerLine(Struct, frozen=True):
    """A `LedgerEntry` with its payment's fields laid out flat."""

    seq: int
    game: int
    deal: int | None
    side: int
    stones: int
    due: int
    reason: PaidFor
    round: Round | None
    seat: int | None
    verified: bool
    score: Score
    undone: bool


def ledger_line(entry: LedgerEntry) -> LedgerLine:
    return LedgerLine(
        entry.seq,
        entry.game,
        entry.deal,
        **asdict(entry.payment),
        score=entry.score,
        undone=entry.undone,
    )
