"""Give a phone the receipts that it lacks, beginning with the latest that it holds.

The phone says only how far it has come, and never which hash it has. So the comparison is its own.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from msgspec import Struct

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope, no_match
from mus.app.core.lookup import FoundMatch, find_scope
from mus.app.core.mirrored import is_mirror
from mus.app.core.receipts import receipt_at, statement_at
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.slices import sliced
from mus.app.core.stored_match import Milestone, StoredMatch, milestones
from mus.app.tournaments.seeds import next_commitment
from mus.audit.chain import BrokenHistory
from mus.audit.commitments import Commitment
from mus.audit.signing import Receipt
from mus.audit.statements import Statement
from mus.rules.refusal import Malformed
from mus.rules.text import TextRef
from mus.tournament.state import Tournament

MOST_STREAMS = 16


class SignedStream(Struct, frozen=True):
    stream: str
    seq: int = 0
    """How many public events it has."""

    receipts: tuple[Receipt, ...] = ()
    """From the `seq` that was asked for on, oldest first."""

    statements: tuple[Statement, ...] = ()
    """Of the receipts after that `seq`."""


class SignedHistory(Struct, frozen=True):
    scope: str
    public_key: str
    streams: tuple[SignedStream, ...]
    commitment: Commitment | None
    """To the seed of the next draw."""

    revealed: tuple[str, ...]
    """The commitments of the draws made. Unsigned, since signed afterwards they prove nothing."""


def signed_since(context: RequestContext, scope: str, held: Mapping[str, int]) -> SignedHistory:
    """`held` gives streams of the scope, each with the `seq` of the latest receipt kept, or 0."""
    service = context.service
    found = find_scope(service, scope)
    roles.require_reader(context, scope, private=found.private)
    if len(held) > MOST_STREAMS or any(seq < 0 for seq in held.values()):
        raise Malformed("bad_request", "the server could not read this request")
    tournament = found if isinstance(found, Tournament) else None
    if is_mirror(service, scope) and (mirror := service.mirrors.get(scope)):
        return SignedHistory(scope, mirror.public_key, (), None, ())
    return SignedHistory(
        scope,
        service.keys.signer.public_key.hex(),
        tuple(_streams(service, scope, tournament, held)),
        next_commitment(service, tournament) if tournament else None,
        tuple(seed.commitment for seed in tournament.revealed) if tournament else (),
    )


def names_behind(context: RequestContext, scope: str, refs: Collection[str]) -> dict[str, str]:
    """Spell out those of a statement's `ref`s that are names of the scope's pairs or players."""
    found = find_scope(context.service, scope)
    roles.require_reader(context, scope, private=found.private)
    read, wanted = context.service.text_cache.reader(scope), set(refs)
    return {ref: read(ref) for ref in _name_refs(found) if ref in wanted}


def _name_refs(found: Tournament | FoundMatch) -> Iterator[TextRef]:
    if isinstance(found, FoundMatch):
        yield from (player.name for player in found.match.players)
        return
    for pair in sliced(found.pairs.values()):
        yield from [pair.name] if pair.name else []
        yield from (player.name for player in (*pair.players, *pair.former_players))


def _streams(
    service: Service, scope: str, tournament: Tournament | None, held: Mapping[str, int]
) -> Iterator[SignedStream]:
    for stream, seq in held.items():
        if tournament and stream == scope:
            yield _of_tournament(service, tournament, seq)
        elif match_scope(stream) != scope:
            raise no_match(stream)
        else:
            # Its own pages report the damage, which must not cost the phone its other receipts.
            with suppress(BrokenHistory):
                yield _of_match(service, service.matches.current(stream), tournament, seq)


def _of_tournament(service: Service, tournament: Tournament, held: int) -> SignedStream:
    """Any event of a tournament can have a receipt, so give the one held and the latest."""
    seqs = sorted(seq for seq in {held, tournament.seq} if 0 < seq <= tournament.seq)
    records = (record for seq in seqs for record in service.events.read(tournament.id, seq, seq))
    receipts = (service.keys.receipt(each.stream, each.version, each.hash) for each in records)
    return SignedStream(tournament.id, tournament.seq, tuple(receipts))


def _of_match(
    service: Service, snapshot: Snapshot[StoredMatch], tournament: Tournament | None, held: int
) -> SignedStream:
    stream = snapshot.stream
    if snapshot.state is None or (tournament and stream not in tournament.fixtures):
        return SignedStream(stream)
    since = _milestones_since(service, FoundMatch(snapshot, tournament), held)
    receipts = [receipt_at(service, stream, each) for each in sliced(since)]
    if since and (previous := since[0].previous) and previous.seq == held:
        receipts.insert(0, service.keys.receipt(stream, held, previous.head))
    new = (each for each in sliced(since) if each.match.seq > held)
    statements = (statement_at(service, stream, each, tournament) for each in new)
    return SignedStream(stream, snapshot.state.match.seq, tuple(receipts), tuple(statements))


def _milestones_since(service: Service, found: FoundMatch, held: int) -> list[Milestone]:
    """Those after `held`, or else the one at it. Only several cost a replay."""
    latest = found.stored.milestone
    if latest is None or latest.match.seq < held:
        return []
    if latest.previous is None or latest.previous.seq <= held:
        return [latest]
    history = service.matches.events(found.id, found.snapshot.version)
    return [each for each in milestones(history) if each.match.seq > held]
