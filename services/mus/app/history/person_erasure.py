"""Erase a person: each of their players in its own tournament, and then their links."""

import dataclasses
from collections.abc import Mapping, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.associations.questions import Question, list_questions
from mus.app.associations.reading import careers_for
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.idempotency import is_retry
from mus.app.core.kinds import TOURNAMENT
from mus.app.core.lookup import find_association
from mus.app.core.mirrored import is_mirror, origins_of
from mus.app.core.paging import EVERYTHING
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.history.backups import backups_holding
from mus.app.history.erasure import Erasure, ErasureRequest, erase_player
from mus.app.projections.linking import link_players
from mus.app.projections.runner import project_pending
from mus.app.tournaments.signups.keeping import writing_book
from mus.app.tournaments.signups.retention import signups_naming
from mus.association.commands import ErasePerson, NoteErasedTexts
from mus.association.names import is_full, spelling_of
from mus.association.recognition import DoubtKind
from mus.association.state import Association, tournament_of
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
    mirrors: list[str] = []
    """Mirrors that keep the name, until it is erased on the server that runs them."""


class _ErasurePlan(Struct, frozen=True):
    """Whom to erase, and what to answer. It is kept with an idempotency key, so it has no name."""

    players: list[str]
    outcome: PersonErasure
    doubts: dict[str, DoubtKind]
    """By player, in place of the outcome's questions."""


def erase_person(
    context: RequestContext,
    association: str,
    person: str,
    request: ErasureRequest,
    *,
    dry_run: bool = False,
) -> PersonErasure:
    """Erase in several writes. The first stores a plan, from which a retry goes on and answers."""
    roles.require_secretary(context, association)
    state = find_association(context.service, association).now
    if dry_run:
        return _survey(context, state, person, request)[1]
    if not (is_done := is_retry(context)):
        _link_latest_entries(context, association)
    plan = _planned(context, association, person, request)
    if not is_done:
        _carry_out(context, association, plan, request)
    return replace(plan.outcome, in_doubt=_questions(context, association, plan.doubts))


def _planned(
    context: RequestContext, association: str, person: str, request: ErasureRequest
) -> _ErasurePlan:
    def work(_: UnitOfWork, writer: AssociationWriter) -> str:
        players, preview = _survey(context, writer.state, person, request)
        doubts = {each.player: each.kind for each in preview.in_doubt}
        plan = _ErasurePlan(players, replace(preview, texts=[], in_doubt=[]), doubts)
        return msgspec.json.encode(plan).decode()

    key = context.idempotency_key and f"{context.idempotency_key}+"
    stored = administer(dataclasses.replace(context, idempotency_key=key), association, work)
    return msgspec.json.decode(stored.result, type=_ErasurePlan)


def _survey(
    context: RequestContext, state: Association, person: str, request: ErasureRequest
) -> tuple[list[str], PersonErasure]:
    """The players who are to be erased, and what would go with them."""
    own = state.person(person).players
    named, in_doubt = _questions_about(context, state.id, person, request.also)
    players = sorted({*own, *named})
    imported, spellings = _names_of(context, state.id, players, request)
    parts = _erase_in_tournaments(context, players, spellings, dry_run=True)
    erased = len(imported) + sum(part.erased for part in parts)
    texts = {*(it.name or "" for it in imported), *(text for it in parts for text in it.texts)}
    held = backups_holding(context.service, [it.name_ref for it in imported]) if imported else []
    backups = sorted({*held, *(name for part in parts for name in part.backups)}, reverse=True)
    elsewhere = _signups_elsewhere(context, state, person, players, spellings)
    signups = sum(part.signups for part in parts) + sum(map(len, elsewhere.values()))
    left = state.left_with(person)
    kept = in_doubt, left, _mirrors_naming(context, state.id, players)
    return players, PersonErasure(person, erased, sorted(texts), backups, signups, *kept)


def _mirrors_naming(context: RequestContext, association: str, players: Sequence[str]) -> list[str]:
    known = careers_for(context, association).players(players).values()
    return sorted(origins_of(context.service, {it.tournament for it in known if it.name}))


def _carry_out(
    context: RequestContext, association: str, plan: _ErasurePlan, request: ErasureRequest
) -> None:
    """Sign-ups go first: they are found by the name, which is lost with the players."""
    service, person = context.service, plan.outcome.person
    state = find_association(service, association).now
    imported, spellings = _names_of(context, association, plan.players, request)
    for scope, ids in _signups_elsewhere(context, state, person, plan.players, spellings).items():
        with writing_book(context, scope) as book:
            for signup in book.signups.keys() & ids:
                book.remove(signup)
    _erase_in_tournaments(context, plan.players, spellings, dry_run=False)

    def work(_: UnitOfWork, writer: AssociationWriter) -> None:
        if refs := tuple(it.name_ref for it in imported):
            service.texts.erase(refs)
            service.facts.blank([it.id for it in imported])
            writer.decide(NoteErasedTexts(refs))
        writer.decide(ErasePerson(person))

    administer(context, association, work)
    service.shared_work.drop_files()


def _names_of(
    context: RequestContext, association: str, players: Sequence[str], request: ErasureRequest
) -> tuple[list[KnownPlayer], ErasureRequest]:
    """The imported players who have their names still, and every spelling to look for."""
    known = list(careers_for(context, association).players(players).values())
    imported = [it for it in known if it.name and not TOURNAMENT.matches(it.tournament)]
    return imported, ErasureRequest((*request.also, *_full_names(known)))


def _questions(
    context: RequestContext, association: str, doubts: Mapping[str, DoubtKind]
) -> list[Question]:
    """The questions as they were put. With the person gone, the doubt may have gone too."""
    careers = careers_for(context, association)
    players, where = careers.players(doubts), careers.circumstances(list(doubts))
    return [
        Question(player, it.name, kind, it.tournament, *where[player], [])
        for player, kind in doubts.items()
        if (it := players.get(player)) and it.name and player in where
    ]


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


def _signups_elsewhere(
    context: RequestContext,
    state: Association,
    person: str,
    players: Sequence[str],
    spellings: ErasureRequest,
) -> dict[str, list[str]]:
    """The person's sign-ups for tournaments in which they are not entered, by tournament."""
    names = _nobody_elses(context, state.id, person, spellings.also)
    others = set(filter(TOURNAMENT.matches, state.tournaments)) - set(map(tournament_of, players))
    found = ((each, signups_naming(context.service, each, "", names)) for each in sorted(others))
    return {tournament: ids for tournament, ids in found if ids}


def _full_names(players: Sequence[KnownPlayer]) -> list[str]:
    """A spelling from one tournament may be in a reason in another. A lone name is anybody's."""
    return sorted({it.name for it in players if it.name and is_full(spelling_of(it.name))})


def _erase_in_tournaments(
    context: RequestContext, players: Sequence[str], request: ErasureRequest, *, dry_run: bool
) -> list[Erasure]:
    # The request's idempotency key belongs to the last write.
    keyless = dataclasses.replace(context, idempotency_key=None)
    return [
        erase_player(keyless, tournament_of(player), player, request, dry_run=dry_run)
        for player in players
        if TOURNAMENT.matches(tournament_of(player)) and not is_mirror(context.service, player)
    ]
