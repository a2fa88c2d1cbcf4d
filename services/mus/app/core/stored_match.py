"""A match's state, with what only its stored records know: when it was decided, and hashes."""

from msgspec import Struct

from mus.audit.chain import Record
from mus.rules import match as decider
from mus.rules.events import Event, NamesErased, ends_deal
from mus.rules.state import Match


class StoredMatch(Struct, frozen=True):
    match: Match
    decided_at: str | None = None
    """When the outcome last changed."""
    milestone: tuple[int, bytes] | None = None
    """The `seq` and hash that the latest receipt signs."""
    erasures: int = 0


def evolve(before: StoredMatch | None, event: Event, record: Record) -> StoredMatch:
    if before is None:
        return StoredMatch(decider.evolve(None, event))
    match = decider.evolve(before.match, event)
    decided = match.revision != before.match.revision
    return StoredMatch(
        match,
        record.at if decided else before.decided_at,
        (match.seq, record.hash) if decided or ends_deal(event) else before.milestone,
        before.erasures + (type(event) is NamesErased),
    )
