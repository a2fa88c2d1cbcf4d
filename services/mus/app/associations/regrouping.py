"""Say who a player is, merge two people or split one; list these changes, and undo them."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.access.administering import administer
from mus.app.associations.people import PersonView, person_view
from mus.app.associations.reading import careers_for
from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.texts import ERASED
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import (
    AssociationCommand,
    IdentifyPlayer,
    MergePeople,
    SplitPerson,
    UndoRegrouping,
)
from mus.association.names import spelling_of
from mus.association.state import Association, Regrouping, no_player, tournament_of


class MergeRequest(Struct, frozen=True):
    into: str


class SplitRequest(Struct, frozen=True):
    players: tuple[str, ...]


class LinkRequest(Struct, frozen=True):
    person: str | None = None
    """None for somebody new."""


class RegroupedPerson(PersonView, frozen=True, kw_only=True):
    change: int
    """The number by which it is undone."""


class RegroupingView(Struct, frozen=True):
    number: int
    kind: str
    names: list[str]
    """How the players who were moved are called."""

    source: str | None
    target: str
    target_name: str | None
    undone: bool
    can_undo: bool


def merge_people(
    context: RequestContext, association: str, person: str, request: MergeRequest
) -> RegroupedPerson:
    return _regroup(context, association, lambda _: MergePeople(person, request.into))


def split_person(
    context: RequestContext, association: str, person: str, request: SplitRequest
) -> RegroupedPerson:
    """Make some of a person's players a new person, and give that one."""
    return _regroup(context, association, lambda _: SplitPerson(person, request.players))


def link_player(
    context: RequestContext, association: str, player: str, request: LinkRequest
) -> RegroupedPerson:
    """Answer a question, or overrule a link."""

    def command(state: Association) -> AssociationCommand:
        is_own = tournament_of(player) in state.tournaments and player.isprintable()
        found = careers_for(context, association).players([player] if is_own else [])
        if player not in found or found[player].name is None:
            raise no_player(player)
        return IdentifyPlayer(player, found[player].name_ref, request.person)

    return _regroup(context, association, command)


def undo_regrouping(context: RequestContext, association: str, number: int) -> RegroupingView:
    def work(_: UnitOfWork, writer: AssociationWriter) -> None:
        writer.decide(UndoRegrouping(number, _spellings_after(context, writer.state, number)))

    administer(context, association, work)
    state = find_association(context.service, association).now
    return _shown(context, state, [state.regroupings[number - 1]])[0]


def list_regroupings(
    context: RequestContext, association: str, page: Page
) -> Listing[RegroupingView]:
    """List the secretary's changes, newest first."""
    roles.require_secretary(context, association)
    state = find_association(context.service, association).now
    return paged(reversed(state.regroupings), page, lambda found: _shown(context, state, found))


def _regroup(
    context: RequestContext, association: str, command: Callable[[Association], AssociationCommand]
) -> RegroupedPerson:
    def work(_: UnitOfWork, writer: AssociationWriter) -> int:
        writer.decide(command(writer.state))
        return len(writer.state.regroupings)

    number = administer(context, association, work).result
    state = find_association(context.service, association).now
    target = state.regroupings[number - 1].target
    view = _view_or_blank(context, state, state.survivor(target))
    return RegroupedPerson(**asdict(view), change=number)


def _spellings_after(context: RequestContext, state: Association, number: int) -> dict[str, str]:
    """Spell the players of the person whom this change moved players to, if there is one."""
    targets = (state.people[it.target] for it in state.regroupings if it.number == number)
    players = careers_for(context, state.id).players([it for to in targets for it in to.players])
    return {each.id: spelling_of(each.name) for each in players.values() if each.name}


def _view_or_blank(context: RequestContext, state: Association, person: str) -> PersonView:
    """A retry may come after the change was undone, or the person erased."""
    if careers_for(context, state.id).names([person]):
        return person_view(context, state.id, person)
    return PersonView(person, ERASED, 0, 0, 0, 0, None)


def _shown(
    context: RequestContext, state: Association, regroupings: list[Regrouping]
) -> list[RegroupingView]:
    careers = careers_for(context, state.id)
    own = (
        it for each in regroupings for it in each.before if tournament_of(it) in state.tournaments
    )
    players = careers.players(set(own))
    names = careers.names({state.survivor(each.target) for each in regroupings})
    return [
        RegroupingView(
            number=each.number,
            kind=each.kind,
            names=sorted({players[it].name or ERASED for it in each.before if it in players}),
            source=each.source,
            target=each.target,
            target_name=names.get(state.survivor(each.target)),
            undone=each.undone,
            can_undo=state.can_undo(each),
        )
        for each in regroupings
    ]
