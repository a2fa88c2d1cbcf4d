"""Erase a person: each of their players in its own tournament, and then their links."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.associations.questions import Question, list_questions
from mus.app.associations.reading import careers_for
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.idempotency import earlier_write
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.lookup import find_association, find_tournament
from mus.app.core.paging import EVERYTHING
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.backups import backups_holding
from mus.app.history.erasure import Erasure, ErasureRequest, erase_player
from mus.app.projections.linking import link_players
from mus.app.projections.runner import project_pending
from mus.app.tournaments.signups.retention import erase_signups, signups_naming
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
    in_doubt: list[Question] = []
    """Open questions that may mean this person. Those players keep their names."""
    left: list[str] = []
    """Tournaments that took the name with them when they left the association."""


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
    state = find_association(service, association).now
    named, in_doubt = _questions_about(context, association, person, request.also)
    players = sorted({*state.person(person).players, *named})
    known = list(careers_for(context, association).players(players).values())
    imported = [it for it in known if it.name and not TOURNAMENT.matches(it.tournament)]
    backups = backups_holding(service, [it.name_ref for it in imported]) if imported else []
    spellings = ErasureRequest((*request.also, *_full_names(known)))
    parts = _erase_in_tournaments(context, players, spellings, dry_run)
    erased = len(imported) + sum(part.erased for part in parts)
    texts = {*(it.name or "" for it in imported), *(text for it in parts for text in it.texts)}
    backups = sorted({*backups, *(name for part in parts for name in part.backups)}, reverse=True)
    elsewhere = set(filter(TOURNAMENT.matches, state.tournaments)) - set(
        map(tournament_of, players)
    )
    own_names = _nobody_elses(context, association, person, spellings.also)
    signups = sum(part.signups for part in parts)
    signups += sum(_erase_signups(context, each, own_names, dry_run) for each in sorted(elsewhere))
    outcome = PersonErasure(person, erased, [], backups, signups, in_doubt, state.left_with(person))
    if dry_run:
        return replace(outcome, texts=sorted(texts))

    def work(unit: UnitOfWork, writer: AssociationWriter) -> int:
        if refs := tuple(it.name_ref for it in imported):
            service.texts.erase(refs)
            service.facts.blank([it.id for it in imported])
            writer.decide(NoteErasedTexts(refs))
        writer.decide(ErasePerson(person))
        return erased

    administer(context, association, work)
    service.shared_work.drop_files()
    return replace(outcome, in_doubt=[replace(each, candidates=[]) for each in in_doubt])


def _link_latest_entries(context: RequestContext, association: str) -> None:
    """Do the workers' part now, or an entry made a moment ago would keep the name."""
    for tournament in context.service.holdings.pending_scopes(association):
        project_pending(context.service, tournament)
    link_players(context.service, association)


def _questions_about(
    context: RequestContext, association: str, person: str, also: Sequence[str]
) -> tuple[list[str], list[Question]]:
    """Sort the open questions: players whose full name is in `also`, and others it may be."""
    given = set(map(spelling_of, also))
    named, in_doubt = [], []
    for question in list_questions(context, association, EVERYTHING).items:
        spelling = spelling_of(question.name)
        if spelling in given and is_full(spelling):
            named.append(question.player)
        elif spelling in given or any(each.id == person for each in question.candidates):
            in_doubt.append(question)
    return named, in_doubt


def _nobody_elses(
    context: RequestContext, association: str, person: str, names: Sequence[str]
) -> list[str]:
    """A sign-up under a name that a namesake has too may be the namesake's."""
    known = context.service.people.spellings(association)
    others = {spelling for other, own in known.items() if other != person for spelling in own}
    return [name for name in names if spelling_of(name) not in others]


def _erase_signups(
    context: RequestContext, tournament: str, names: Sequence[str], dry_run: bool
) -> int:
    """Remove sign-ups for a tournament in which the person is not entered, and count them."""
    service = context.service

    def theirs() -> list[str]:
        return signups_naming(service, tournament, "", names)

    def work(_: UnitOfWork) -> int:
        erase_signups(service, find_tournament(service, tournament).now, found := theirs())
        return len(found)

    count = len(theirs())
    return perform(_keyless(context), tournament, work).result if count and not dry_run else count


def _keyless(context: RequestContext) -> RequestContext:
    """The request's idempotency key belongs to the last write."""
    return RequestContext(context.service, context.token, request_id=context.request_id)


def _full_names(players: Sequence[KnownPlayer]) -> list[str]:
    """A spelling from one tournament may be in a reason in another. A lone name is anybody's."""
    return sorted({it.name for it in players if it.name and is_full(spelling_of(it.name))})


def _erase_in_tournaments(
    context: RequestContext, players: Sequence[str], request: ErasureRequest, dry_run: bool
) -> list[Erasure]:
    keyless = _keyless(context)
    return [
        erase_player(keyless, tournament_of(player), player, request, dry_run=dry_run)
        for player in players
        if TOURNAMENT.matches(tournament_of(player))
    ]
