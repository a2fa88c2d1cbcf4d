"""The signed export of a tournament or a friendly, which `mus verify` reads."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from mus.app.access import roles
from mus.app.access.actors import Actors
from mus.app.core.context import RequestContext
from mus.app.core.ids import is_friendly, match_scope, no_match, no_tournament, tournament_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.mirrored import is_mirror
from mus.app.core.receipts import receipt_at
from mus.app.core.repository import Snapshot, whole
from mus.app.core.shared_work import SharedFile
from mus.app.core.slices import in_thread, sliced
from mus.app.tournaments.queries import readable_tournament
from mus.audit import bundle
from mus.audit.chain import BrokenHistory, Record
from mus.rules.refusal import Conflict
from mus.rules.text import TextRef
from mus.store.streams import Progress
from mus.tournament.state import Tournament


def export_tournament(context: RequestContext, tournament_id: str) -> SharedFile:
    return _export(context, tournament_scope(tournament_id))


def export_match(context: RequestContext, match_id: str) -> SharedFile:
    """Export a friendly, or the tournament of a match: the two are verified together."""
    return _export(context, match_scope(match_id))


def _export(context: RequestContext, scope: str) -> SharedFile:
    """Write one database snapshot to a file, so that a slow download holds no connection."""
    roles.require_reader(context, scope, private=False)  # A dead token is refused here too.
    service = context.service

    def write() -> SharedFile:
        if is_mirror(service, scope):
            return _as_received(context, scope)
        with service.database.snapshot():
            return SharedFile(bundle.signed(_Exporter(context, scope).lines(), service.keys.signer))

    # The snapshot decides who may read, so only those with the same grant share a file.
    return service.shared_work.result(scope, ("export", context.grant and context.grant.id), write)


def is_withheld(state: Tournament) -> bool:
    """Whoever knew the seed could enter in the order that gives the draw they want.

    A redraw is safe from that: its seed is in no event until it is made.
    """
    return state.status == "open" and not state.redraws


def _as_received(context: RequestContext, scope: str) -> SharedFile:
    """Give a mirror's latest export, with the signature of the server that wrote the history."""
    packed = context.service.mirrors.export(scope)
    readable_tournament(context, scope)  # Afterwards, as that export may have made it private.
    if packed is None:
        raise Conflict("export_not_kept", "this mirror's export held a name that has been erased")
    return SharedFile([in_thread(partial(zlib.decompress, packed))])


class _Exporter:
    """Gives the lines of an export. Damaged events go out as they are, for the verifier to name."""

    def __init__(self, context: RequestContext, scope: str) -> None:
        self._call = context
        self._service = context.service
        self._scope = scope
        self._refs: set[TextRef] = set()
        self._actors: set[str] = set()

    def lines(self) -> Iterator[bundle.Line]:
        scope = self._scope
        streams = {each.stream: each for each in sliced(self._service.streams.of_scope(scope))}
        if scope not in streams:
            raise no_match(scope) if is_friendly(scope) else no_tournament(scope)
        public_key = self._service.keys.signer.public_key.hex()
        yield bundle.Header("mus-export", bundle.VERSION, scope, public_key)
        if is_friendly(scope):
            yield from self._match(streams[scope], None)
            yield from self._people()
        else:
            yield from self._tournament(streams.pop(scope), list(streams.values()))

    def _tournament(self, own: Progress, matches: Sequence[Progress]) -> Iterator[bundle.Line]:
        # Read twice and never kept: they may be a hundred thousand.
        records = self._service.events.read(own.stream)
        try:
            tournament = self._service.tournaments.checked_through(own.stream)
            state = whole(tournament, own).now
        except BrokenHistory:
            # With no state to say what is private or still in play, only this stream is safe.
            if not roles.organises(self._call.grant, self._scope):
                raise
            yield from self._stream(own, records)
            return
        roles.require_reader(self._call, self._scope, private=state.private)
        if is_withheld(state):
            receipt = self._service.keys.receipt(own.stream, state.seq, tournament.head)
            yield bundle.Withheld(own.stream, receipt)
            return
        yield from self._stream(own, records)
        for match in matches:
            yield from self._match(match, state)
        yield from self._people()
        yield in_thread(partial(bundle.Results.of, state))

    def _match(self, progress: Progress, tournament: Tournament | None) -> Iterator[bundle.Line]:
        service, stream = self._service, progress.stream
        records = list(service.events.read(stream))
        if _is_over(stream, records, tournament):
            yield from self._stream(progress, records)
            return
        found = FoundMatch(
            whole(service.matches.fold(Snapshot(stream), records), progress), tournament
        )
        if found.opened:
            yield from self._stream(progress, records)
        else:
            milestone = found.stored.milestone
            yield bundle.Withheld(
                stream, receipt_at(service, stream, milestone) if milestone else None
            )

    def _stream(self, progress: Progress, records: Iterable[Record]) -> Iterator[bundle.Line]:
        yield bundle.StreamLine(progress.stream, progress.version)
        for record in records:
            self._refs.update(bundle.refs_in(record.body))
            self._actors.add(record.actor)
            yield bundle.EventLine.of(record)

    def _people(self) -> Iterator[bundle.Line]:
        """Give the lines of the actors and texts that the exported events name."""
        actors = Actors(self._service, self._scope)
        for actor in (actors[each] for each in sorted(self._actors)):
            self._refs.update([actor.label] if actor.label else [])
            yield bundle.ActorLine(
                actor.id, actor.role, actor.label, actor.table, actor.pair, actor.seat
            )
        for text in self._service.texts.of_scope(self._scope):
            if text.ref in self._refs:
                yield bundle.TextLine(
                    text.ref, text.salt.hex() if text.salt else None, text.content
                )


def _is_over(stream: str, records: Sequence[Record], tournament: Tournament | None) -> bool:
    """Say whether a match is settled or void, without folding its stream: it may be damaged."""
    if tournament:
        fixture = tournament.fixtures.get(stream)
        return fixture is not None and fixture.status in ("settled", "void")
    return bool(records) and records[-1].type == "match_settled"
