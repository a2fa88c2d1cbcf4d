"""Undo one of the caller's own requests, by new events that put things back.

The request is named by its idempotency key, under which is stored which events it added.
A scorer has as long to undo a result as a table has for its last tap, and voids no play.
"""

from msgspec.structs import replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.idempotency import Written, write_under
from mus.app.core.ids import is_friendly
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.corrections import Correction, result_stands
from mus.app.tournaments import inverses
from mus.app.tournaments.inverses import Inverse, MatchDeed, TournamentDeed, Undoing
from mus.app.tournaments.previews import Effect, preview
from mus.rules.refusal import Conflict
from mus.tournament.state import Tournament


class UndoRequest(Correction, frozen=True, kw_only=True):
    key: str
    """The idempotency key of the request to undo."""

    confirmed: bool = False
    """Whether the caller has seen the effect. Without that, no match is voided."""


def can_undo(context: RequestContext) -> bool:
    """Whether the request that has just been stored can be undone by its caller."""
    key = context.idempotency_key
    written = write_under(context, key) if key else None
    return written is not None and _open_to(context, written) is not None


def undo(context: RequestContext, scope: str, request: UndoRequest) -> int:
    """Undo the request, and count the removed pairs that are back, whose links stay revoked."""

    def work(unit: UnitOfWork) -> int:
        if is_friendly(scope):
            inverse(Undoing(unit, _consent(request)))
            return 0
        writer = TournamentWriter(unit)
        before = writer.state
        inverse(Undoing(unit, _consent(request)))
        if not (request.confirmed or scorer) and _void(writer.state) != _void(before):
            raise Conflict("would_void", "this would void other matches")
        return max(0, len(writer.state.listed_pairs) - len(before.listed_pairs))

    inverse, scorer = _required(context, scope, request.key), roles.is_scorer(context.grant, scope)
    try:
        return perform(context, scope, work).result
    except Conflict as conflict:
        if scorer and conflict.code == "would_void":
            raise result_stands() from conflict
        raise


def preview_undo(context: RequestContext, scope: str, request: UndoRequest) -> Effect:
    def work(unit: UnitOfWork, void: tuple[str, ...]) -> None:
        inverse(Undoing(unit, replace(_consent(request), void=void), rehearsed=True))

    inverse = _required(context, scope, request.key)
    return preview(context, scope, work)


def _consent(request: UndoRequest) -> Correction:
    return Correction(reason=request.reason, void=request.void)


def _void(tournament: Tournament) -> int:
    return sum(fixture.status == "void" for fixture in tournament.fixtures.values())


def _required(context: RequestContext, scope: str, key: str) -> Inverse:
    roles.require_results_desk(context, scope)
    written = write_under(context, key)
    if written and written.scope == scope and (inverse := _open_to(context, written)):
        return inverse
    raise Conflict("not_undoable", "this can no longer be undone from here")


def _open_to(context: RequestContext, written: Written) -> Inverse | None:
    """The inverse of the caller's request, if they may apply it."""
    if roles.organises(context.grant, written.scope):
        return _inverse(context.service, written)
    match = roles.is_scorer(context.grant, written.scope) and _subject(context.service, written)
    deed = _match_deed(context.service, written, match) if match else None
    # A dealt match that has ended can only be replaced, and that is the organiser's decision.
    return inverses.of_match(deed) if deed and deed.after.mode != "dealt" else None


def _inverse(service: Service, written: Written) -> Inverse | None:
    """A request is about its tournament if a command of that began it, and else about a match."""
    scope = written.scope
    if is_friendly(scope):
        deed = _match_deed(service, written, scope) if written.bases.get(scope) else None
        # A dealt friendly that has ended can only be replaced, by a match in another scope.
        shown = deed and deed.after.mode == "dealt" and not deed.before.outcome and deed.after.over
        return inverses.of_match(deed) if deed and not shown and not deed.after.void else None
    if written.bases.get(scope) and (own := inverses.of_tournament(_deed(service, written))):
        return own
    match = _subject(service, written)
    return inverses.of_match(_match_deed(service, written, match)) if match else None


def _deed(service: Service, written: Written) -> TournamentDeed:
    scope, repository = written.scope, service.tournaments
    base, version = written.bases[scope], written.versions[scope]
    events = [repository.codec.decode(r) for r in service.events.read(scope, base + 1, version)]
    return TournamentDeed(repository.at(scope, base).now, repository.at(scope, version).now, events)


def _subject(service: Service, written: Written) -> str | None:
    """The match that a request was about: the others that it wrote to follow from that one."""
    if written.scope in written.bases:
        match = getattr(_deed(service, written).events[0], "match", None)
        return match if match in written.bases else None
    return next(iter(written.bases), None)


def _match_deed(service: Service, written: Written, match: str) -> MatchDeed:
    # A match that the request began was first opened by it, as its version 1.
    before = service.matches.at(match, max(written.bases[match], 1)).now.match
    after = service.matches.at(match, written.versions[match]).now.match
    return MatchDeed(before, after, written.result if isinstance(written.result, str) else match)
