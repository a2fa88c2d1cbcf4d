"""What a format sees of a tournament, and the slots that it answers with."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from mus.rules.chance import Chance
from mus.rules.outcome import Outcome
from mus.tournament.draw import Draw, Occupant, is_pair
from mus.tournament.fixture import Fixture
from mus.tournament.limits import MAX_PAIRS
from mus.tournament.links import links_from
from mus.tournament.memo import Memo
from mus.tournament.method import Method
from mus.tournament.stage import Level, Stage
from mus.tournament.state import Tournament


class Feed(Struct, frozen=True):
    """The earlier slot whose winner, or loser, fills one side of a bracket's slot."""

    slot: str
    winner: bool


class Slot(Struct, frozen=True, gc=False):
    """A place for one match. It has a match once both its sides are pairs."""

    key: str
    round: int
    sides: tuple[Occupant, Occupant]
    section: str = "main"
    group: int | None = None
    level: Level = "stage"
    feeds: tuple[Feed | None, Feed | None] = (None, None)
    conditional: bool = False
    """Played only after one outcome of the slot that feeds it."""

    @property
    def pairs(self) -> tuple[str, str] | None:
        first, second = self.sides
        return (first, second) if is_pair(first) and is_pair(second) else None


class StagePlay(Struct, frozen=True):
    """One stage that has been drawn."""

    state: Tournament
    number: int
    stage: Stage
    """The format and its options as the draw resolved them, with the qualifiers now set."""

    draw: Draw
    seed: str
    memo: Memo

    @classmethod
    def of(cls, state: Tournament, number: int, memo: Memo | None = None) -> "StagePlay":
        drawn, given = state.drawn[number], state.stages[number - 1]
        stage = replace(
            drawn.method.options,
            source=given.source,
            qualifiers=given.qualifiers,
            qualifiers_total=given.qualifiers_total,
        )
        return cls(state, number, stage, drawn.draw, drawn.seed, memo or Memo())

    @property
    def method(self) -> Method:
        return self.state.drawn[self.number].method

    @property
    def fixtures(self) -> Iterator[Fixture]:
        """The stage's fixtures that are not void, in no set order."""
        return map(self.state.fixtures.__getitem__, self.state.drawn[self.number].matches.values())

    @property
    def idle(self) -> bool:
        """Whether every match laid out so far has its result."""
        return not self.state.drawn[self.number].undecided and not self.draw.has_vacancy

    @property
    def departed(self) -> tuple[str, ...]:
        """Pairs that withdrew before any stage was drawn from this one. Leaving later is
        that stage's business, and changes nothing here. One that takes dropouts does not count."""
        state = self.state
        later = {link.target for link in links_from(state.stages, self.number) if not link.dropouts}
        first = next((made.stage for made in state.draws if made.stage in later), None)
        return state.drawn[first].draw.passed_over if first else state.withdrawn

    @property
    def moved_on(self) -> set[str]:
        """The pairs that a stage alongside has taken as dropouts. They play no more in this one."""
        state = self.state
        later = (link.target for link in links_from(state.stages, self.number) if link.dropouts)
        entrants = (e for n in later if n in state.drawn for e in state.drawn[n].draw.entrants)
        return {e.pair for e in entrants if is_pair(e.pair) and e.stage in (0, self.number)}

    def fixture(self, key: str, sides: tuple[Occupant, Occupant]) -> Fixture | None:
        """The slot's match, but only if it is between these pairs: nobody inherits a result."""
        match = self.state.drawn[self.number].matches.get(key)
        if match is None:
            return None
        fixture = self.state.fixtures[match]
        return fixture if fixture.pairs in (sides, sides[::-1]) else None

    def outside(self, slots: Iterable[Slot]) -> list[Fixture]:
        """The matches that these slots have no place for."""
        placed = {slot.key for slot in slots if self.fixture(slot.key, slot.sides)}
        matches = self.state.drawn[self.number].matches
        misfits = (self.state.fixtures[id_] for key, id_ in matches.items() if key not in placed)
        return sorted(misfits, key=lambda fixture: fixture.number)

    @property
    def draws_lots(self) -> bool:
        """Whether lots split a full tie."""
        return self.stage.ties in (None, "lots")

    @property
    def tie_orders(self) -> tuple[tuple[str, ...], ...]:
        return self.state.drawn[self.number].tie_orders

    def order_for(self, pairs: Collection[str]) -> tuple[str, ...]:
        """These pairs as the organiser last ordered a tie that held them all; else nothing."""
        wanted = set(pairs)
        orders = (order for order in reversed(self.tie_orders) if wanted.issubset(order))
        return tuple(pair for pair in next(orders, ()) if pair in wanted)

    def lot(self, pair: str) -> int:
        """The pair's number in this stage's drawing of lots; the higher wins."""
        return _lot(self.seed, self.number, self.state.pairs[pair].number)


@lru_cache(4 * MAX_PAIRS)
def _lot(seed: str, stage: int, pair: int) -> int:
    return Chance(bytes.fromhex(seed), f"lots:{stage}:{pair}").below(2**64)


def winner_of(fixture: Fixture, outcome: Outcome) -> str | None:
    return None if outcome.winner is None else fixture.pairs[outcome.winner]
