"""A match's state, with what only its stored records know: when it was decided, and hashes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from mus.audit.chain import Record
from mus.rules import match as decider
from mus.rules.events import Event, NamesErased, ends_deal
from mus.rules.state import Match


class ChainHead(NamedTuple):
    seq: int
    head: bytes


class Milestone(Struct, frozen=True):
    """A moment that gets a receipt: the end of a deal, or a change of the result."""

    match: Match
    head: bytes
    previous: ChainHead | None
    """The milestone before, whose receipt a phone that keeps up will ask for."""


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
        _milestone(before, match, record) if decided or ends_deal(event) else before.milestone,
        before.erasures + (type(event) is NamesErased),
    )


def milestones(history: Iterable[tuple[Record, Event]]) -> Iterator[Milestone]:
    stored = None
    for record, event in history:
        stored = evolve(stored, event, record)
        if stored.milestone and stored.milestone.head == record.hash:
            yield stored.milestone


def _milestone(before: StoredMatch, match: Match, record: Record) -> Milestone:
    last = before.milestone
    return Milestone(match, record.hash, ChainHead(last.match.seq, last.head) if last else None)
