"""Link an association's new players to its people. A worker does it, so no entry waits for it."""

from mus.app.core.association_writer import AssociationWriter
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import scope_of
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.association.commands import Arrival, RecognisePlayers
from mus.association.names import spelling_of
from mus.store.people import UnjudgedPlayer


def link_players(service: Service, association: str) -> None:
    """Judge every name that has no link yet. Those left in doubt are the secretary's questions."""

    def work(unit: UnitOfWork) -> None:
        writer = AssociationWriter(unit, association)
        service.association_jobs.finish(service.association_jobs.of(association, "linking"))
        if players := service.people.unjudged(association):
            arrivals = tuple(_arrival(service, player) for player in players)
            playing = service.people.playing_in({player.tournament for player in players})
            spellings = service.people.spellings(association)
            writer.decide(RecognisePlayers(arrivals, spellings, playing))

    perform(RequestContext(service), association, work)


def _arrival(service: Service, player: UnjudgedPlayer) -> Arrival:
    respelt = False
    if player.linked_as:
        earlier = service.text_cache.reader(scope_of(player.tournament))(player.linked_as)
        respelt = spelling_of(earlier) == player.spelling
    return Arrival(player.id, player.name_ref, player.spelling, player.playing, respelt)
