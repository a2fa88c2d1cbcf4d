"""Decide commands on an association, and store its tables with its events."""

from collections.abc import Collection

from mus.app.core.kinds import TOURNAMENT
from mus.app.core.lookup import find_association
from mus.app.core.past_facts import store_past
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.app.core.unit_of_work import UnitOfWork
from mus.association import decider
from mus.association.commands import AssociationCommand
from mus.association.events import AssociationEvent
from mus.association.state import Association, PersonLink
from mus.store.database import Lock


class AssociationWriter:
    """It may join a tournament's unit of work, and then takes the association's lock as well."""

    def __init__(self, unit: UnitOfWork, association: str, *, new: bool = False) -> None:
        unit.require_lock()
        service = unit.service
        if association not in unit.streams:
            service.database.lock(Lock.WRITING, association)
            snapshot = Snapshot(association) if new else find_association(service, association)
            unit.stream(service.associations, snapshot)
            unit.also_store(self._store)
        self._service = service
        self._stream = unit.streams[association]

    @property
    def state(self) -> Association:
        state: Association = self._stream.state
        return state

    def decide(self, command: AssociationCommand) -> list[AssociationEvent]:
        events = decider.decide(self._stream.snapshot.state, command)
        self._stream.add(events)
        return events

    def _store(self) -> None:
        if self._stream.records:
            store_association(self._service, self._stream.base.state, self.state)
            self._service.association_jobs.add(self.state.id, "linking", "figures")


def store_association(service: Service, before: Association | None, after: Association) -> None:
    """Bring the association's tables from one state to another. With None, from any at all."""
    was = before or Association(after.id, after.name)
    changed = after.tournaments.changed_since(was.tournaments)
    held = service.holdings.held_by(after.id) if before is None else changed & {*was.tournaments}
    _store_holdings(
        service,
        after.id,
        taken_in=[each for each in changed - held if each in after.tournaments],
        released=[each for each in held if each not in after.tournaments],
    )
    store_past(service, was.past, after.past)
    if before is None:
        service.people.discard(after.id)
    if links := _changed_links(was, after, changed):
        service.people.put_links(after.id, links)
        service.people.name_again(after.id, people=after.people.changed_since(was.people))


def _store_holdings(
    service: Service, association: str, taken_in: Collection[str], released: Collection[str]
) -> None:
    # Or a worker's pass that began before could write rows, or leave none, after this.
    for tournament in sorted(filter(TOURNAMENT.matches, (*taken_in, *released))):
        service.database.lock(Lock.READ_MODELS, tournament)
    for tournament in released:
        service.facts.discard(tournament)
    if released:
        service.holdings.remove(association, released)
    if taken_in:
        service.holdings.add(association, taken_in)


def _changed_links(
    before: Association, after: Association, tournaments: Collection[str]
) -> dict[str, PersonLink | None]:
    links: dict[str, PersonLink | None] = {}
    for tournament in tournaments:
        old, new = before.tournaments.get(tournament, {}), after.tournaments.get(tournament, {})
        links |= {each: new.get(each) for each in {*old, *new} if old.get(each) != new.get(each)}
    return links
