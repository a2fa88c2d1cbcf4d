"""Enter qualifiers in one unit of work, each once, as the people that they were."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from mus.app.core.association_writer import AssociationWriter
from mus.app.core.lookup import names_in
from mus.app.core.texts import ALTERED, ERASED
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments.clubs import Clubs
from mus.app.tournaments.duplicates import Named, named
from mus.app.tournaments.entries import add_pairs
from mus.app.tournaments.entry_lists.entries import name_key
from mus.app.tournaments.qualifying.records import (
    Qualifier,
    SourceRecord,
    noting,
    qualifications_of,
)
from mus.app.tournaments.requests import NewPair
from mus.association.commands import Carrying, CarryPlayers
from mus.rules.refusal import Conflict
from mus.tournament.commands import AmendPair
from mus.tournament.pair import Pair
from mus.tournament.state import Tournament


class PassedOver(Struct, frozen=True):
    tournament: str
    pair: str
    reason: Literal["already_entered", "erased"]


class QualifierIntake:
    def __init__(self, unit: UnitOfWork, writer: TournamentWriter) -> None:
        self._unit, self._writer, self._service = unit, writer, unit.service
        self._read = names_in(unit.service, writer.state)
        self._clubs = Clubs(unit, writer.state)
        self._holder = unit.service.holdings.holder(unit.scope)
        self.records = {it.source: it for it in qualifications_of(unit.service, writer.state)}
        self._qualified = {pair for it in self.records.values() for pair in it.entered}
        self._by_names: dict[Hashable, list[str]] = defaultdict(list)
        self._by_people: dict[frozenset[str], str] = {}
        self._people: dict[str, frozenset[str]] = {}
        for pair in writer.state.listed_pairs:
            self._index(pair.id, named(pair, self._read), self._people_of(pair))
        self.grants: dict[str, str] = {}
        """Of the pairs that are new."""
        self.named: list[str] = []
        """The pairs that waited for their players, and have them."""
        self.passed_over: list[PassedOver] = []

    def take(
        self,
        source: Tournament,
        record: SourceRecord,
        qualifiers: Iterable[Qualifier],
        waiting: Sequence[str] = (),
        club: str | None = None,
    ) -> None:
        """Enter these qualifiers, the first as the pairs in `waiting`, and note the source."""
        for each in qualifiers:
            free = next((pair for pair in waiting if pair not in self.named), None)
            record = self._take_one(source, record, each, free, club)
        self.records[record.source] = record
        self._writer.decide(noting(self._service, self._writer.state, record))

    def wait_again(self, bar: Pair) -> str:
        """Enter a removed bar anew without players, so that its first two keep no link."""
        name, club = (text and self._read(text) for text in (bar.name, bar.club))
        return self._enter(NewPair(None, name, club, bar.seed, bar.group))

    def _enter(self, new: NewPair) -> str:
        [pair] = add_pairs(self._unit, self._writer, [new], self._clubs)
        self.grants[pair] = self._unit.grant("pair", pair=pair)
        return pair

    def _take_one(
        self,
        source: Tournament,
        record: SourceRecord,
        each: Qualifier,
        waiting: str | None,
        club: str | None,
    ) -> SourceRecord:
        there = source.pairs[each.pair]
        names, people = named(there, names_in(self._service, source)), self._people_of(there)
        earlier = (pair for pair, it in record.entered.items() if it.pair == each.pair)
        here = next(filter(self._is_listed, earlier), None) or self._same_as(names, people)
        if here or {ERASED, ALTERED} & {*names.players}:
            reason: Literal["already_entered", "erased"] = "already_entered" if here else "erased"
            self.passed_over.append(PassedOver(source.id, each.pair, reason))
        else:
            new = self._as_entry(source, there, names, club)
            if new.players and (here := waiting or self._waiting_for(source, new)):
                self._name(here, new.players)
                record = replace(record, stands_for=(*record.stands_for, here))
            else:
                here = self._enter(new)
            self._index(here, names, people)
            self._carry_people(there, self._writer.state.pairs[here])
        if here is None:
            return record
        self._qualified.add(here)
        return replace(record, entered=record.entered | {here: each})

    def _as_entry(
        self, source: Tournament, there: Pair, names: Named, given_club: str | None
    ) -> NewPair:
        read = names_in(self._service, source)
        name, club, reserve = (
            None if text in (ERASED, ALTERED) else text
            for text in (
                there.name and read(there.name),
                there.club and read(there.club),
                names.reserve,
            )
        )
        players = (names.players[0], names.players[1]) if names.players else None
        return NewPair(players, name, given_club or club, reserve=reserve)

    def _same_as(self, names: Named, people: frozenset[str]) -> str | None:
        """The listed pair that is these two. Lone names from two towns are two pairs."""
        if (known := self._by_people.get(people)) and self._is_listed(known):
            return known
        are_full = all(len(name.split()) > 1 for name in names.players)
        for pair in filter(self._is_listed, self._by_names[names.key]):
            are_namesakes = people and pair in self._people
            if not are_namesakes and (are_full or pair not in self._qualified):
                return pair
        return None

    def _waiting_for(self, source: Tournament, new: NewPair) -> str | None:
        """A pair without players, called as the source is, or as the qualifier or its club."""
        title = names_in(self._service, source)(source.name)
        for name in filter(None, (title, new.name, new.club)):
            for pair in filter(self._is_listed, self._by_names[name_key(name)]):
                if self._writer.state.pairs[pair].unnamed:
                    return pair
        return None

    def _name(self, pair: str, players: tuple[str, str]) -> None:
        if not self._writer.state.pair(pair).unnamed:
            raise Conflict("already_named", "this pair has its players already")
        refs = self._unit.text(players[0]), self._unit.text(players[1])
        self._writer.decide(AmendPair(pair, player_names=refs))
        self.named.append(pair)

    def _carry_people(self, there: Pair, here: Pair) -> None:
        """Within one association a name need not be recognised again, so a namesake is no doubt."""
        if self._holder is None:
            return
        both = [*zip(here.known_players, there.known_players, strict=False)]
        if here.id in self.grants and here.reserve and there.reserve:
            both.append((here.reserve, there.reserve))
        carried = tuple(Carrying(new.id, new.name, old.id) for new, old in both)
        self._association().decide(CarryPlayers(carried))

    def _people_of(self, pair: Pair) -> frozenset[str]:
        """Both of a pair's people in this tournament's association, or else nobody."""
        if self._holder is None:
            return frozenset()
        links = (self._association().state.link(each.id) for each in pair.known_players)
        people = frozenset(link.person for link in links if link)
        return people if len(people) == 2 else frozenset()

    def _association(self) -> AssociationWriter:
        return AssociationWriter(self._unit, self._holder or "")

    def _index(self, pair: str, names: Named, people: frozenset[str]) -> None:
        self._by_names[names.key].append(pair)
        if people:
            self._by_people[people], self._people[pair] = pair, people

    def _is_listed(self, pair: str) -> bool:
        return not self._writer.state.pairs[pair].removal
