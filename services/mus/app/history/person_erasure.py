"""Erase a person: each of their players in its own tournament, and then their links."""

from collections.abc import Sequence

from msgspec import Struct

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.associations.reading import careers_for
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.idempotency import earlier_write
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.lookup import find_association
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.backups import backups_holding
from mus.app.history.erasure import Erasure, ErasureRequest, erase_player
from mus.app.projections.linking import link_players
from mus.app.projections.runner import project_pending
from mus.association.commands import ErasePerson, NoteErasedTexts
from mus.association.names import is_full, spelling_of
from mus.association.state import tournament_of
from mus.store.careers import KnownPlayer


class PersonErasure(Struct, frozen=True):
    person: str
    erased: int
    texts: list[str]
    """What would go. Only a dry run shows it."""
    backups: list[str]
    """The automatic backups that still hold the name."""
    signups: int = 0
    """How many rows of entry books go with it."""


def erase_person(
    context: RequestContext,
    association: str,
    person: str,
    request: ErasureRequest,
    *,
    dry_run: bool = False,
) -> PersonErasure:
    """If it is cut short, the person is left with the players not yet erased: ask again."""
    roles.require_secretary(context, association)
    service = context.service
    state = find_association(service, association).now
    if not dry_run and (earlier := earlier_write(context)):
        return PersonErasure(person, int(str(earlier.result)), [], [])
    state.person(person)
    if not dry_run:
        _link_latest_entries(context, association)
    players = sorted(find_association(service, association).now.person(person).players)
    known = list(careers_for(context, association).players(players).values())
    imported = [it for it in known if it.name and not TOURNAMENT.matches(it.tournament)]
    backups = backups_holding(service, [it.name_ref for it in imported]) if imported else []
    spellings = ErasureRequest((*request.also, *_full_names(known)))
    parts = _erase_in_tournaments(context, players, spellings, dry_run)
    erased = len(imported) + sum(part.erased for part in parts)
    texts = {*(it.name or "" for it in imported), *(text for it in parts for text in it.texts)}
    backups = sorted({*backups, *(name for part in parts for name in part.backups)}, reverse=True)
    signups = sum(part.signups for part in parts)
    if dry_run:
        return PersonErasure(person, erased, sorted(texts), backups, signups)

    def work(unit: UnitOfWork, writer: AssociationWriter) -> int:
        if refs := tuple(it.name_ref for it in imported):
            service.texts.erase(refs)
            service.facts.blank([it.id for it in imported])
            writer.decide(NoteErasedTexts(refs))
        writer.decide(ErasePerson(person))
        return erased

    administer(context, association, work)
    service.shared_work.drop_files()
    return PersonErasure(person, erased, [], backups, signups)


def _link_latest_entries(context: RequestContext, association: str) -> None:
    """Do the workers' part now, or an entry made a moment ago would keep the name."""
    for tournament in context.service.holdings.pending_scopes(association):
        project_pending(context.service, tournament)
    link_players(context.service, association)


def _full_names(players: Sequence[KnownPlayer]) -> list[str]:
    """A spelling from one tournament may be in a reason in another. A lone name is anybody's."""
    return sorted({it.name for it in players if it.name and is_full(spelling_of(it.name))})


def _erase_in_tournaments(
    context: RequestContext, players: Sequence[str], request: ErasureRequest, dry_run: bool
) -> list[Erasure]:
    # The request's idempotency key belongs to the last write.
    keyless = RequestContext(context.service, context.token, request_id=context.request_id)
    return [
        erase_player(keyless, tournament_of(player), player, request, dry_run=dry_run)
        for player in players
        if TOURNAMENT.matches(tournament_of(player))
    ]
