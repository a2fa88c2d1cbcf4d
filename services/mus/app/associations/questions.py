"""The names that are put to the secretary. A question is a player without a link, and no more."""

from datetime import date

from msgspec import Struct

from mus.app.access import roles
from mus.app.associations.people import PersonView, person_views
from mus.app.associations.reading import careers_for
from mus.app.core.context import RequestContext
from mus.app.core.lookup import find_association
from mus.app.core.paging import Listing, Page, paged
from mus.app.core.slices import sliced
from mus.association.names import NameIndex
from mus.association.recognition import Doubt, DoubtKind, judge, people_playing
from mus.store.people import UnjudgedPlayer

MOST_CANDIDATES = 8


class Question(Struct, frozen=True):
    player: str
    name: str
    kind: DoubtKind
    tournament: str
    tournament_name: str
    day: date
    partners: list[str]
    candidates: list[PersonView]
    """Those who have played most come first."""


def list_questions(context: RequestContext, association: str, page: Page) -> Listing[Question]:
    """List the open questions, newest first."""
    roles.require_secretary(context, association)
    service, careers = context.service, careers_for(context, association)
    state = find_association(service, association).now
    players = [each for each in reversed(service.people.unjudged(association)) if each.name]
    index = NameIndex(sliced(service.people.spellings(association).items() if players else ()))
    playing = people_playing(state, service.people.playing_in({it.tournament for it in players}))

    def doubt_about(player: UnjudgedPlayer) -> Doubt | None:
        """None for one whom a worker is about to link."""
        taken = playing[player.tournament] if player.playing else ()
        verdict = judge(index, player.spelling or "", taken)
        return verdict if isinstance(verdict, Doubt) and not player.linked_as else None

    def candidates(doubt: Doubt) -> list[PersonView]:
        likeliest = sorted(doubt.candidates, key=lambda it: (-state.entries_of(it), it))
        names = careers.names(likeliest[:MOST_CANDIDATES])
        return person_views(context, careers, {it: names[it] for it in likeliest if it in names})

    def show(found: list[UnjudgedPlayer]) -> list[Question]:
        where = careers.circumstances([player.id for player in found])
        return [
            Question(it.id, it.name, doubt.kind, it.tournament, *where[it.id], candidates(doubt))
            for it in found
            if it.name and it.id in where and (doubt := doubt_about(it))
        ]

    return paged(players, page, show, lambda player: doubt_about(player) is not None)
