"""A match's state, with what only its stored records know: when it was decided, and hashes."""

from msgspec import Struct

from mus.audit.chain import Record
from mus.rules import match as decider
from mus.rules.events import Event, NamesErased, ends_deal
from mus.rules.state import Match


class Milestone(Struct, frozen=True):
    """A moment that gets a receipt: the end of a deal, or a change of the result."""

    match: Match
    head: bytes


class StoredMatch(Struct, frozen=True):
    match: Match
    decided_at: str | None = None
    """When the outcome last changed."""
    milestone: Milestone | None = None
    """What the latest receipt signs."""
    erasures: int = 0


def evolve(before: StoredMatch | None, event: Event, record: Record) -> StoredMatch:
    if before is None:
        return StoredMatch(decider.evolve(None, event))
    match = decider.evolve(before.match, event)
    decided = match.revision != before.match.revision
    return StoredMatch(
        match,
        record.at if decided else before.decided_at,
        Milestone(match, record.hash) if decided or ends_deal(event) else before.milestone,
        before.erasures + (type(event) is NamesErased),
    )
